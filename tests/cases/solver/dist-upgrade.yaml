69a:
  index: [a 1, 'a 2 ; Conflicts: x', x 1]
  installed: [a 1, x 1]
  command: apt-get dist-upgrade -y
  answers: {all: ok a=2 -x}
69b:
  index: [a 1, z 1, 'a 2 ; Depends: b | c', 'z 2 ; Depends: c | b', b 1, c 1]
  installed: [a 1, z 1]
  command: apt-get dist-upgrade -y
  answers: {all: ok a=2 b=1 z=2}
69c:
  index: [a 1, a 2, 'y 1 ; Depends: a (= 1) | n', n 1]
  installed: [a 1, 'y 1 ; Depends: a (= 1) | n']
  command: apt-get dist-upgrade -y
  answers: {all: ok a=2 n=1}
69d:
  index: [a 1, z 1, 'a 2 ; Depends: z (= 1) | n', z 2, n 1]
  installed: [a 1, z 1]
  command: apt-get dist-upgrade -y
  answers: {all: ok a=2 n=1 z=2}
69e:
  index: [a 1, 'a 2 ; Depends: b (>= 2) | n', b 1, b 2, n 1]
  installed: [a 1, b 1 ; hold]
  command: apt-get dist-upgrade -y
  answers: {all: ok a=2 n=1}
69f:
  index: [a 1, 'a 2 ; Recommends: no']
  installed: [a 1]
  command: apt-get dist-upgrade -y
  answers: {all: ok a=2}
69g:
  index: ['a 1 ; Recommends: n', n 1]
  installed: ['a 1 ; Recommends: n']
  command: apt-get dist-upgrade -y
  answers: {all: ok}
69h:
  index: [a 1, 'a 2 ; Depends: b (= 1)', b 1, 'b 2 ; Depends: no']
  installed: [a 1, b 1]
  command: apt-get dist-upgrade -y
  answers: {all: ok}
69i:
  index: [z 1, 'z 2 ; Depends: b (= 1)', b 1, 'b 2 ; Depends: no']
  installed: [z 1, b 1]
  command: apt-get dist-upgrade -y
  answers: {all: ok z=2}
69j:
  index: [a 1, z 1, 'a 2 ; Conflicts: z (<< 2)', 'z 2 ; Depends: no']
  installed: [a 1, z 1]
  command: apt-get dist-upgrade -y
  answers: {all: ok a=2 -z}
69k:
  index: [a 1, 'a 2 ; Depends: n', n 1, 'y 1 ; Conflicts: n', 'y 2 ; Conflicts: n']
  installed: [a 1, 'y 1 ; Conflicts: n']
  command: apt-get upgrade -y --with-new-pkgs
  answers: {all: ok y=2}
69l:
  index: [o 1, 'b 1 ; Depends: c | o (<< 2)', 'o 2 ; Depends: q']
  backports: ['c 3 ; Breaks: o (<< 3)']
  installed: [o 1, 'b 1 ; Depends: c | o (<< 2)']
  command: apt-get dist-upgrade -y
  answers: {all: ok}
70a:
  index: [a 1, 'a 2 ; Depends: no']
  installed: [a 1]
  command: apt-get dist-upgrade -y
  answers: {all: ok}
70b:
  index: [a 1, 'a 2 ; Depends: b (= 1)', b 1, b 2]
  installed: [a 1]
  command: apt-get dist-upgrade -y
  answers: {all: ok}
70c:
  index: [a 1, 'a 2 ; Depends: b (>= 2)', b 1, b 2]
  installed: [a 1, b 1 ; hold]
  command: apt-get dist-upgrade -y
  answers: {all: ok}
70d:
  index: ['a 1 ; Depends: b (= 1)', b 1, 'a 2 ; Depends: b (= 2), no', b 2]
  installed: ['a 1 ; Depends: b (= 1)', b 1]
  command: apt-get dist-upgrade -y
  answers: {all: ok b=2 -a}
70e:
  index: [z 1, z 2, 'a 1 ; Depends: z (= 1)', 'a 2 ; Depends: z (= 2), n', 'n 1 ; Depends: no']
  installed: [z 1, 'a 1 ; Depends: z (= 1)']
  command: apt-get dist-upgrade -y
  answers: {all: ok z=2 -a}
70f:
  index: [a 1, 'a 2 ; Depends: b (= 1) | no', b 1, b 2]
  installed: [a 1, b 1]
  command: apt-get dist-upgrade -y
  answers: {all: ok b=2}
71a:
  index: [a 1, 'e 1 ; Essential: yes']
  installed: [a 1]
  command: apt-get dist-upgrade -y
  answers: {all: ok e=1}
71b:
  index: [a 1, 'e 1 ; Protected: yes']
  installed: [a 1]
  command: apt-get dist-upgrade -y
  answers: {all: ok}
71c:
  index: ['e 1 ; Essential: yes', f 1]
  backports: [e 2, 'f 2 ; Essential: yes']
  command: apt-get dist-upgrade -y
  answers: {all: ok e=1 f=1}
71d:
  index: [a 1, 'e 1 ; Essential: yes ; Depends: no']
  installed: [a 1]
  command: apt-get dist-upgrade -y
  answers: {all: ok}
71e:
  index: [a 1, 'e 1 ; Essential: yes ; Conflicts: a']
  installed: [a 1]
  command: apt-get dist-upgrade -y
  answers: {all: ok e=1 -a}
71f:
  index: [z 1, 'z 2 ; Depends: b | c', 'e 1 ; Essential: yes ; Depends: c | b', b 1, c 1]
  installed: [z 1]
  command: apt-get dist-upgrade -y
  answers: {all: ok b=1 e=1 z=2}
71g:
  index: ['k 1 ; Depends: o, j ; Essential: yes', 'j 1 ; Depends: no', 'o 1 ; Depends: p', 'p 1 ; Essential: yes
      ; Depends: t | k', t 1]
  command: apt-get dist-upgrade -y
  answers: {all: ok}
71h:
  index: ['r 1 ; Essential: yes ; Conflicts: a', 't 1 ; Essential: yes ; Depends: a', a 1]
  installed: ['r 1 ; Essential: yes ; Conflicts: a']
  command: apt-get dist-upgrade -y
  answers: {all: ok}
72a:
  index: [a 1, 'a 2 ; Conflicts: x', x 1, 'y 1 ; Depends: x', 'z 1 ; Depends: x', 'w 1 ; Depends: x']
  installed: [a 1, x 1, 'y 1 ; Depends: x', 'z 1 ; Depends: x', 'w 1 ; Depends: x']
  command: apt-get dist-upgrade -y
  answers: {all: ok}
72b:
  index: [a 1, 'a 2 ; Conflicts: x', x 1]
  installed: [a 1, x 1]
  command: apt-get dist-upgrade -y
  answers: {all: ok a=2 -x}
72c:
  index: [a 1, 'a 2 ; Conflicts: x', x 1, x 2]
  installed: [a 1, x 1]
  command: apt-get dist-upgrade -y
  answers: {all: ok a=2 -x}
72d:
  index: [a 1, z 1, 'a 2 ; Depends: n', z 2, 'n 1 ; Conflicts: z (>= 2)']
  installed: [a 1, z 1]
  command: apt-get dist-upgrade -y
  answers: {all: ok a=2 n=1}
72e:
  index: [a 1, 'a 2 ; Conflicts: x', x 1, 'x 2 ; Depends: no']
  installed: [a 1, x 1]
  command: apt-get dist-upgrade -y
  answers: {all: ok a=2 -x}
72f:
  index: [a 1, 'a 2 ; Conflicts: x', 'x 1 ; Priority: required', y 1, 'y 2 ; Conflicts: x ; Priority: required',
    't 1 ; Depends: y']
  installed: [a 1, 'x 1 ; Priority: required', y 1, 't 1 ; Depends: y']
  command: apt-get dist-upgrade -y
  answers: {all: ok a=2 y=2 -x}
72g:
  index: [a 1, z 1, 'a 2 ; Conflicts: z (>= 2)', 'z 2 ; Conflicts: a (>= 2)']
  installed: [a 1, z 1]
  command: apt-get dist-upgrade -y
  answers: {all: ok z=2}
72h:
  index: [a 1, a 2, 'y 1 ; Depends: a (= 1)']
  installed: [a 1, 'y 1 ; Depends: a (= 1) ; hold']
  command: apt-get dist-upgrade -y
  answers: {all: ok}
72i:
  index: [x 1, x 2]
  installed: [x 1 ; hold]
  command: apt-get dist-upgrade -y --ignore-hold --allow-change-held-packages
  answers: {all: ok x=2}
