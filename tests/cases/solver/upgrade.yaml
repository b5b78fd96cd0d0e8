73a:
  index: [a 1, 'a 2 ; Depends: n', n 1, b 1, b 2]
  installed: [a 1, b 1]
  command: apt-get upgrade -y
  answers: {all: ok b=2}
73b:
  index: [a 1, 'a 2 ; Depends: n | b (>= 2)', n 1, b 1, b 2]
  installed: [a 1, b 1]
  command: apt-get upgrade -y
  answers: {all: ok a=2 b=2}
73c:
  index: [a 1, 'a 2 ; Depends: b (>= 2)', b 1, 'b 2 ; Depends: n', n 1]
  installed: [a 1, b 1]
  command: apt-get upgrade -y
  answers: {all: ok}
73d:
  index: [x 2, x 1]
  installed: [x 2]
  preferences: 'Package: x

    Pin: version 1

    Pin-Priority: 1001

    '
  command: apt-get upgrade -y --allow-downgrades
  answers: {all: ok x=1}
73e:
  index: [a 1, a 2, 'n 1 ; Depends: m', m 1]
  installed: [a 1]
  command: apt-get upgrade -y n
  answers: {all: ok a=2 m=1 n=1}
73f:
  index: [a 1, 'a 2 ; Depends: n', n 1, z 1, z 2]
  installed: [a 1, z 1]
  command: apt-get upgrade -y a
  answers: {all: ok a=2 n=1 z=2}
74a:
  index: [a 1, 'a 2 ; Depends: n', n 1]
  installed: [a 1]
  command: apt-get upgrade -y --with-new-pkgs
  answers: {all: ok a=2 n=1}
74b:
  index: [a 1, 'a 2 ; Recommends: n', n 1]
  installed: [a 1]
  command: apt-get upgrade -y --with-new-pkgs
  answers: {all: ok a=2 n=1}
74c:
  index: [a 1, 'a 2 ; Conflicts: x', x 1]
  installed: [a 1, x 1]
  command: apt-get upgrade -y --with-new-pkgs
  answers: {all: ok}
74d:
  index: [a 1, 'a 2 ; Recommends: n', 'n 1 ; Conflicts: y', y 1]
  installed: [a 1, y 1]
  command: apt-get upgrade -y --with-new-pkgs
  answers: {all: ok}
74e:
  index: [a 1, 'a 2 ; Depends: n | m', 'n 1 ; Conflicts: y', y 1, m 1]
  installed: [a 1, y 1]
  command: apt-get upgrade -y --with-new-pkgs
  answers: {all: ok}
74f:
  index: [a 1, 'a 2 ; Depends: b | c', z 1, 'z 2 ; Depends: c | b', b 1, c 1]
  installed: [a 1, z 1]
  command: apt-get upgrade -y --with-new-pkgs
  answers: {all: ok a=2 b=1 z=2}
74g:
  index: [a 1, 'a 2 ; Depends: z (>= 2)', z 1, z 2]
  installed: [a 1, z 1 ; hold]
  command: apt-get upgrade -y --with-new-pkgs
  answers: {all: ok}
74h:
  index: [a 1, a 2, 'y 1 ; Depends: a (= 1) | n', n 1]
  installed: [a 1, 'y 1 ; Depends: a (= 1) | n']
  command: apt-get upgrade -y --with-new-pkgs
  answers: {all: ok}
74i:
  index: [a 1, 'a 2 ; Depends: n ; Conflicts: x', n 1, x 1]
  installed: [a 1, x 1]
  command: apt-get upgrade -y --with-new-pkgs
  answers: {all: ok}
74j:
  index: ['j 1 ; Conflicts: l', 's 1 ; Depends: v', l 1, r 1, 'l 2 ; Provides: v', 'r 2 ; Depends: o, j', 'o 1 ;
      Depends: s']
  installed: [l 1, r 1]
  command: apt-get upgrade -y --with-new-pkgs
  answers: {all: ok l=2}
75a:
  index: [a 1, z 1, 'a 2 ; Conflicts: z (>= 2)', z 2]
  installed: [a 1, z 1]
  command: apt-get upgrade -y
  answers: {all: ok z=2}
75b:
  index: [a 1, 'a 2 ; Conflicts: z (>= 2)', z 1, 'z 2 ; Conflicts: a (>= 2) ; Priority: required']
  installed: [a 1, z 1]
  command: apt-get upgrade -y
  answers: {all: ok a=2}
75c:
  index: [a 1, 'a 2 ; Conflicts: z (>= 2) ; Priority: required', z 1, 'z 2 ; Conflicts: a (>= 2)']
  installed: [a 1, z 1]
  command: apt-get upgrade -y
  answers: {all: ok z=2}
75d:
  index: [a 1, 'a 2 ; Depends: z (= 1)', z 1, z 2]
  installed: [a 1, z 1]
  command: apt-get upgrade -y
  answers: {all: ok z=2}
75e:
  index: [a 1, 'a 2 ; Depends: b (>= 2)', b 1, b 2, 'y 1 ; Depends: b (= 1)']
  installed: [a 1, b 1, 'y 1 ; Depends: b (= 1)']
  command: apt-get upgrade -y
  answers: {all: ok}
75f:
  index: [a 1, 'a 2 ; Depends: n | m', 'n 1 ; Conflicts: y', y 1, m 1]
  installed: [a 1, y 1]
  command: apt-get upgrade -y --with-new-pkgs
  answers: {all: ok}
76a:
  index: [a 1, a 2, 'y 1 ; Depends: a (= 1)']
  installed: [a 1, 'y 1 ; Depends: a (= 1)']
  command: apt-get upgrade -y
  answers: {all: ok}
76b:
  index: [a 1, a 2, b 1, b 2, 'y 1 ; Depends: a (= 1) | b (= 1)']
  installed: [a 1, b 1, 'y 1 ; Depends: a (= 1) | b (= 1)']
  command: apt-get upgrade -y
  answers: {all: ok b=2}
76c:
  index: [a 1, a 2, b 1, b 2, 'y 1 ; Depends: b (= 1) | a (= 1)']
  installed: [a 1, b 1, 'y 1 ; Depends: b (= 1) | a (= 1)']
  command: apt-get upgrade -y
  answers: {all: ok a=2}
76d:
  index: [a 1, a 2, 'y 1 ; Conflicts: a (>= 2)']
  installed: [a 1, 'y 1 ; Conflicts: a (>= 2)']
  command: apt-get upgrade -y
  answers: {all: ok}
76e:
  index: ['a 1 ; Depends: b (= 1)', b 1, 'a 2 ; Depends: b (= 2), no', b 2]
  installed: ['a 1 ; Depends: b (= 1)', b 1]
  command: apt-get upgrade -y
  answers: {all: ok}
76f:
  index: [a 1, a 2, 'y 1 ; Depends: v', 'p 1 ; Provides: v', p 2]
  installed: [a 1, 'y 1 ; Depends: v', 'p 1 ; Provides: v']
  command: apt-get upgrade -y
  answers: {all: ok a=2}
76g:
  index: [a 1, 'a 2 ; Depends: b (>= 2)', b 1, b 2, 'y 1 ; Depends: b (= 1)']
  installed: [a 1, b 1, 'y 1 ; Depends: b (= 1)']
  command: apt-get upgrade -y
  answers: {all: ok}
76h:
  index: [a 1, a 2, 'y 1 ; Depends: a (= 1)', 'y 2 ; Depends: a (= 2), n', n 1]
  installed: [a 1, 'y 1 ; Depends: a (= 1)']
  command: apt-get upgrade -y
  answers: {all: ok}
76i:
  index: [a 1, 'a 2 ; Depends: n', n 1, 'y 1 ; Conflicts: n']
  installed: [a 1, 'y 1 ; Conflicts: n']
  command: apt-get upgrade -y --with-new-pkgs
  answers: {'2.2': fail, '2.6': fail, '3.0': ok}
76j:
  index: [x 1, 'y 1 ; Depends: x']
  installed: [x 1, 'y 1 ; Depends: x']
  command: apt-get upgrade -y x-
  answers: {all: fail}
77a:
  index: [a 1, 'a 2 ; Recommends: n', n 1]
  installed: [a 1]
  command: apt-get upgrade -y
  answers: {all: ok}
77b:
  index: [a 1, 'a 2 ; Recommends: no']
  installed: [a 1]
  command: apt-get upgrade -y
  answers: {all: ok}
77c:
  index: [a 1, 'a 2 ; Recommends: no']
  installed: [a 1]
  command: apt-get upgrade -y --with-new-pkgs
  answers: {all: ok}
77d:
  index: ['a 1 ; Recommends: b', 'a 2 ; Recommends: b (>= 2)', b 1, 'b 2 ; Depends: no']
  installed: ['a 1 ; Recommends: b', b 1]
  command: apt-get upgrade -y
  answers: {all: ok}
77e:
  index: ['a 1 ; Recommends: n', 'a 2 ; Recommends: n', n 1]
  installed: ['a 1 ; Recommends: n']
  command: apt-get upgrade -y
  answers: {all: ok a=2}
77f:
  index: ['a 1 ; Recommends: no', 'a 2 ; Recommends: no, n', n 1]
  installed: ['a 1 ; Recommends: no']
  command: apt-get upgrade -y
  answers: {all: ok a=2}
77g:
  index: [a 1, 'a 2 ; Recommends: n', n 1]
  installed: [a 1]
  command: apt-get upgrade -y --no-install-recommends
  answers: {all: ok a=2}
77h:
  index: [a 1, a 2, 'y 1 ; Recommends: a (= 1)']
  installed: [a 1, 'y 1 ; Recommends: a (= 1)']
  command: apt-get upgrade -y
  answers: {all: ok a=2}
119a:
  index: ['e 1 ; Depends: q', 'd 2 ; Depends: e', 'k 2 ; Priority: optional ; Recommends: a', 'q 2 ; Priority: required
      ; Breaks: k (<< 2)']
  installed: [d 1, 'k 1 ; Recommends: d (<< 2)']
  command: apt-get upgrade -y --with-new-pkgs
  answers: {'2.2': fail, '2.6': fail, '3.0': ok}
119b:
  index: ['e 1 ; Depends: q', 'd 2 ; Depends: e', 'k 2 ; Priority: optional ; Recommends: a', 'q 2 ; Priority: required
      ; Breaks: k (<< 2)']
  installed: [d 1, k 1]
  command: apt-get upgrade -y --with-new-pkgs
  answers: {all: ok}
120a:
  index: ['b 1 ; Recommends: none', 'i 2 ; Depends: b | c', c 3]
  command: apt-get upgrade -y i
  answers: {all: ok b=1 i=2}
120b:
  index: ['b 1 ; Recommends: none', 'i 2 ; Depends: b | c', c 3]
  command: apt-get upgrade -y --with-new-pkgs i
  answers: {all: fail}
120c:
  index: ['j 1 ; Depends: p | q', 'p 1 ; Conflicts: k', q 1, k 2]
  installed: [k 1]
  command: apt-get upgrade -y j
  answers: {all: ok j=1 p=1 -k}
