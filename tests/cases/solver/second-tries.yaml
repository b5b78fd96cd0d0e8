60a:
  index: ['a 1 ; Depends: b | c', b 1, 'c 1 ; Depends: d | e ; Recommends: m', m 1, d 1, e 1, 'x 1 ; Conflicts:
      b']
  installed: ['x 1 ; Conflicts: b']
  command: apt-get install -y a
  answers: {all: ok a=1 c=1 d=1}
60b:
  index: ['a 1 ; Depends: b | c', b 1, 'c 1 ; Depends: d | e', 'd 1 ; Depends: no', e 1, 'x 1 ; Conflicts: b']
  installed: ['x 1 ; Conflicts: b']
  command: apt-get install -y a
  answers: {all: ok a=1 c=1 e=1}
60c:
  index: [x 1, 'y 1 ; Depends: x', 'y 2 ; Depends: n | o', 'n 1 ; Depends: no', o 1]
  installed: [x 1, 'y 1 ; Depends: x']
  command: apt-get remove -y x
  answers: {all: ok o=1 y=2 -x}
60d:
  index: [x 1, 'y 1 ; Depends: x', 'y 2 ; Depends: n ; Recommends: m', n 1, m 1]
  installed: [x 1, 'y 1 ; Depends: x']
  command: apt-get remove -y x
  answers: {all: ok n=1 y=2 -x}
60e:
  index: [z 1, 'y 1 ; Depends: z', 'y 2 ; Depends: x (>= 2)', x 1, x 2]
  installed: [z 1, 'y 1 ; Depends: z', x 1 ; hold]
  command: apt-get remove -y z
  answers: {all: ok -y -z}
60f:
  index: ['a 1 ; Depends: x (= 1)', x 1, x 2, 'y 1 ; Conflicts: a', 'y 2 ; Depends: x (>= 2)']
  installed: [x 1, 'y 1 ; Conflicts: a']
  command: apt-get install -y a
  answers: {all: ok a=1 -y}
60g:
  index: ['a 1 ; Depends: b | c, x', x 1, 'b 1 ; Conflicts: x', c 1]
  installed: [x 1]
  command: apt-get install -y a
  answers: {all: ok a=1 c=1}
60h:
  index: ['a 1 ; Depends: b | c', 'b 1 ; Depends: x (>= 2)', c 1, x 1, x 2, 'z 1 ; Conflicts: x (>= 2)']
  installed: [x 1]
  command: apt-get install -y a z
  answers: {all: ok a=1 c=1 z=1}
60i:
  index: ['a 1 ; Conflicts: x ; Depends: b | c', x 1, x 2, 'b 1 ; Depends: x', c 1]
  installed: [x 1]
  command: apt-get install -y a
  answers: {all: ok a=1 c=1 -x}
60j:
  index: ['c 1 ; Depends: r', 'k 1 ; Provides: v', 'm 1 ; Depends: s', 'k 2 ; Provides: v', 's 1 ; Provides: v ;
      Depends: c', 'r 1 ; Conflicts: v']
  installed: ['k 1 ; Provides: v']
  command: apt-get install -y m
  answers: {all: fail}
60k:
  index: [h 1, 'm 1 ; Depends: h', 'm 2 ; Depends: h', 'n 1 ; Depends: f | m (= 1) ; Conflicts: h', 'f 1 ; Depends:
      no', 'o 1 ; Depends: n']
  installed: [h 1, 'm 1 ; Depends: h']
  command: apt-get install -y o
  answers: {all: fail}
61a:
  index: [x 1, 'y 1 ; Depends: x', 'y 2 ; Depends: v', 'p 1 ; Provides: v', 'q 1 ; Provides: v ; Priority: required',
    'r 1 ; Provides: v']
  installed: [x 1, 'y 1 ; Depends: x']
  command: apt-get remove -y x
  answers: {all: ok r=1 y=2 -x}
61b:
  index: [x 1, 'y 1 ; Depends: x', 'y 2 ; Depends: v', 'p 1 ; Provides: v', 'q 1 ; Provides: v ; Depends: no']
  installed: [x 1, 'y 1 ; Depends: x']
  command: apt-get remove -y x
  answers: {all: ok -x -y}
61c:
  index: [x 1, 'y 1 ; Depends: x', 'y 2 ; Depends: v', 'v 1 ; Depends: no', 'p 1 ; Provides: v']
  installed: [x 1, 'y 1 ; Depends: x']
  command: apt-get remove -y x
  answers: {all: ok -x -y}
61d:
  index: ['c 1 ; Depends: f', 'k 1 ; Provides: v', f 1, 'f 2 ; Provides: v (= 2)', 'c 2 ; Depends: d', 'd 1 ; Provides:
      v ; Depends: v (>= 1)']
  installed: ['c 1 ; Depends: f', f 1]
  command: apt-get remove -y f
  answers: {all: ok -c -f}
62a:
  index: [z 1, 'y 1 ; Depends: z', 'y 2 ; Breaks: x (<< 2)', 'x 1 ; Priority: required', x 2]
  installed: [z 1, 'y 1 ; Depends: z', 'x 1 ; Priority: required']
  command: apt-get remove -y z
  answers: {all: ok x=2 y=2 -z}
62b:
  index: [z 1, 'y 1 ; Depends: z', 'y 2 ; Conflicts: x ; Priority: required', 'x 1 ; Essential: yes']
  installed: [z 1, 'y 1 ; Depends: z', 'x 1 ; Essential: yes']
  command: apt-get remove -y z
  answers: {all: ok -y -z}
62c:
  index: [x 1, 'y 1 ; Depends: x', 'y 2 ; Depends: n', 'n 1 ; Conflicts: z', 'z 1 ; Priority: required']
  installed: [x 1, 'y 1 ; Depends: x', 'z 1 ; Priority: required']
  command: apt-get remove -y x
  answers: {all: ok -x -y}
62d:
  index: ['a 1 ; Depends: b | c, x', x 1, 'b 1 ; Conflicts: x', c 1]
  installed: [x 1]
  command: apt-get install -y a
  answers: {all: ok a=1 c=1}
62e:
  index: ['a 1 ; Depends: b | c', b 1, 'c 1 ; Conflicts: y', y 1, 'x 1 ; Conflicts: b']
  installed: [y 1, 'x 1 ; Conflicts: b']
  command: apt-get install -y a
  answers: {'2.2': fail, '2.6': fail, '3.0': ok a=1 b=1 -x}
63a:
  index: ['a 1 ; Depends: b | c', b 1, c 1, 'x 1 ; Conflicts: b']
  installed: ['x 1 ; Conflicts: b']
  command: apt-get install -y a
  answers: {all: ok a=1 c=1}
63b:
  index: ['a 1 ; Depends: w | x, b | c', x 1, 'b 1 ; Conflicts: x', c 1, 'w 1 ; Depends: no']
  command: apt-get install -y a
  answers: {'2.2': fail, '2.6': fail, '3.0': ok a=1 c=1 x=1}
63c:
  index: [x 1, 'y 1 ; Depends: x', 'y 2 ; Depends: n', n 1, 'z 1 ; Conflicts: n ; Priority: required']
  installed: [x 1, 'y 1 ; Depends: x', 'z 1 ; Conflicts: n ; Priority: required']
  command: apt-get remove -y x
  answers: {all: ok -x -y}
63d:
  index: [x 1, 'y 1 ; Depends: x', 'y 2 ; Depends: n', 'n 1 ; Conflicts: v', 'z 1 ; Provides: v']
  installed: [x 1, 'y 1 ; Depends: x', 'z 1 ; Provides: v']
  command: apt-get remove -y x
  answers: {all: ok -x -y}
63e:
  index: ['a 1 ; Depends: x | w, b | c', x 1, 'b 1 ; Conflicts: x', c 1, 'w 1 ; Depends: no']
  installed: [x 1]
  command: apt-get install -y a
  answers: {all: ok a=1 c=1}
64a:
  index: [a 1, 'a 2 ; Depends: b (>= 2)', 'b 1 ; Conflicts: a (>= 2) ; Priority: extra', 'b 2 ; Breaks: a (>= 2)
      ; Priority: extra', 'y 1 ; Priority: extra', 'y 2 ; Depends: a (= 1) ; Priority: extra']
  installed: [a 1, 'b 1 ; Conflicts: a (>= 2) ; Priority: extra', 'y 1 ; Priority: extra']
  command: apt-get dist-upgrade -y
  answers: {all: ok y=2 -b}
64b:
  index: [a 1, 'a 2 ; Conflicts: x', x 1, 'y 1 ; Depends: x', 'z 1 ; Depends: x', 'w 1 ; Depends: x']
  installed: [a 1, x 1, 'y 1 ; Depends: x', 'z 1 ; Depends: x', 'w 1 ; Depends: x']
  command: apt-get dist-upgrade -y
  answers: {all: ok}
64c:
  index: ['a 1 ; Recommends: x (>= 2)', x 1, x 2, 'y 1 ; Breaks: x (>= 2) ; Priority: required']
  installed: [x 1, 'y 1 ; Breaks: x (>= 2) ; Priority: required']
  command: apt-get install -y a
  answers: {all: ok a=1}
64d:
  index: ['x 1 ; Priority: required', 'x 2 ; Priority: required', a 1, 'a 2 ; Depends: n', n 1, 'y 1 ; Conflicts:
      n', 't 1 ; Depends: y', z 1, 'z 2 ; Conflicts: y', 'u 1 ; Depends: z']
  installed: ['x 1 ; Priority: required', a 1, 'y 1 ; Conflicts: n', 't 1 ; Depends: y', z 1, 'u 1 ; Depends: z']
  command: apt-get dist-upgrade -y
  answers: {all: ok x=2 z=2 -t -y}
64e:
  index: ['a 1 ; Recommends: r', 'r 1 ; Depends: x (>= 2)', x 1, x 2, 'y 1 ; Depends: x (= 1) ; Essential: yes']
  installed: [x 1, 'y 1 ; Depends: x (= 1) ; Essential: yes']
  command: apt-get install -y a
  answers: {all: ok a=1}
64f:
  index: ['a 1 ; Depends: b | c', 'b 1 ; Depends: x (>= 2)', x 1, x 2, c 1, 'y 1 ; Breaks: x (>= 2) ; Priority:
      required']
  installed: [x 1, 'y 1 ; Breaks: x (>= 2) ; Priority: required']
  command: apt-get install -y a
  answers: {all: ok a=1 c=1}
64g:
  index: [x 1, 'y 1 ; Depends: x', 'y 2 ; Depends: no']
  installed: [x 1, 'y 1 ; Depends: x']
  command: apt-get remove -y x
  answers: {all: ok -x -y}
64h:
  index: ['f 1 ; Depends: j | r', g 1, 'j 1 ; Depends: k (= 2)', 'k 1 ; Depends: g', r 1, 'k 2 ; Depends: g']
  installed: ['f 1 ; Depends: j | r', g 1, 'k 1 ; Depends: g', r 1]
  command: apt-get remove -y r g
  answers: {all: ok -f -g -k -r}
65a:
  index: ['a 1 ; Depends: b', b 1, 'x 1 ; Conflicts: b']
  installed: ['x 1 ; Conflicts: b']
  command: apt-get install -y a
  answers: {'2.2': fail, '2.6': fail, '3.0': ok a=1 b=1 -x}
65b:
  index: ['a 1 ; Depends: b | c, x', x 1, 'b 1 ; Conflicts: x', c 1]
  command: apt-get install -y a
  answers: {'2.2': fail, '2.6': fail, '3.0': ok a=1 c=1 x=1}
65c:
  index: ['a 1 ; Depends: b | c', b 1, 'c 1 ; Conflicts: y', y 1, 'x 1 ; Conflicts: b']
  installed: [y 1, 'x 1 ; Conflicts: b']
  command: apt-get install -y a
  answers: {'2.2': fail, '2.6': fail, '3.0': ok a=1 b=1 -x}
65d:
  index: [z 1, 'y 1 ; Depends: z', 'y 2 ; Breaks: x (<< 2) ; Priority: required', x 1, 'x 2 ; Depends: n', n 1]
  installed: [z 1, 'y 1 ; Depends: z', x 1]
  command: apt-get remove -y z
  answers: {'2.2': fail, '2.6': fail, '3.0': ok -y -z}
65e:
  index: [a 1, 'a 2 ; Conflicts: n', n 1]
  installed: [a 1]
  command: apt-get dist-upgrade -y n
  answers: {'2.2': fail, '2.6': fail, '3.0': ok n=1}
65f:
  index: [a 1, 'a 2 ; Depends: n', n 1, 'y 1 ; Conflicts: n']
  installed: [a 1, 'y 1 ; Conflicts: n']
  command: apt-get upgrade -y --with-new-pkgs
  answers: {'2.2': fail, '2.6': fail, '3.0': ok}
65g:
  index: ['a 1 ; Depends: x (>= 2)', x 1, x 2]
  installed: [x 1 ; hold]
  command: apt-get install -y a
  answers: {all: fail}
65h:
  index: ['a 1 ; Depends: b', b 1, n 1]
  installed: ['a 1 ; Depends: b']
  command: apt-get install -y n
  answers: {all: fail}
65i:
  index: ['a 1 ; Depends: b | c', 'b 1 ; Conflicts: x', x 1, c 1]
  installed: [x 1]
  command: apt-get install -y a --no-remove
  answers: {all: fail}
