37a:
  index: ['a 1 ; Depends: x (>= 2)', x 1, x 2]
  installed: [x 1 ; hold]
  command: apt-get install -y a
  answers: {all: fail}
37b:
  index: ['a 1 ; Depends: x (>= 2)', x 1, x 2]
  installed: [x 1 ; hold]
  command: apt-get install -y a --allow-change-held-packages
  answers: {all: fail}
37c:
  index: ['a 1 ; Depends: x (>= 2)', x 1, x 2]
  installed: [x 1 ; hold]
  command: apt-get install -y a x --allow-change-held-packages
  answers: {all: ok a=1 x=2}
37d:
  index: ['a 1 ; Depends: x (>= 2)', x 1, x 2]
  installed: [x 1 ; hold]
  command: apt-get install -y a --ignore-hold --allow-change-held-packages
  answers: {all: ok a=1 x=2}
37e:
  index: ['a 1 ; Depends: b (>= 2) | c', b 1, b 2, c 1]
  installed: [b 1 ; hold]
  command: apt-get install -y a
  answers: {all: ok a=1 c=1}
37f:
  index: [x 1, 'y 1 ; Depends: x']
  installed: [x 1, 'y 1 ; Depends: x ; hold']
  command: apt-get remove -y x
  answers: {all: fail}
37g:
  index: [x 1, 'y 1 ; Depends: x']
  installed: [x 1, 'y 1 ; Depends: x ; hold']
  command: apt-get remove -y x --ignore-hold --allow-change-held-packages
  answers: {all: ok -x -y}
37h:
  index: [x 1, 'y 1 ; Depends: x', y 2]
  installed: [x 1, 'y 1 ; Depends: x ; hold']
  command: apt-get remove -y x
  answers: {all: fail}
37i:
  index: [a 1, 'x 1 ; Conflicts: a']
  installed: ['x 1 ; Conflicts: a ; hold']
  command: apt-get install -y a
  answers: {all: fail}
38a:
  index: ['a 1 ; Depends: b | c', 'b 1 ; Conflicts: x', 'x 1 ; Essential: yes', c 1]
  installed: ['x 1 ; Essential: yes']
  command: apt-get install -y a
  answers: {'2.2': fail, '2.6': ok a=1 c=1, '3.0': ok a=1 c=1}
38b:
  index: ['a 1 ; Depends: b | c', 'b 1 ; Conflicts: x', 'x 1 ; Protected: yes', c 1]
  installed: ['x 1 ; Protected: yes']
  command: apt-get install -y a
  answers: {'2.2': fail, '2.6': ok a=1 c=1, '3.0': ok a=1 c=1}
38c:
  index: ['a 1 ; Depends: b | c', 'b 1 ; Conflicts: x', 'x 1 ; Important: yes', c 1]
  installed: ['x 1 ; Important: yes']
  command: apt-get install -y a
  answers: {'2.2': fail, '2.6': ok a=1 c=1, '3.0': ok a=1 c=1}
38d:
  index: ['a 1 ; Depends: b | c', 'b 1 ; Conflicts: x', x 1, c 1]
  backports: ['x 2 ; Essential: yes ; Conflicts: a']
  installed: [x 1]
  command: apt-get install -y a
  answers: {'2.2': fail, '2.6': ok a=1 c=1, '3.0': ok a=1 c=1}
38e:
  index: ['a 1 ; Conflicts: x', 'x 1 ; Essential: yes']
  installed: ['x 1 ; Essential: yes']
  command: apt-get install -y a --allow-remove-essential
  answers: {'2.2': ok a=1 -x, '2.6': fail, '3.0': fail}
38f:
  index: ['x 1 ; Essential: yes']
  installed: ['x 1 ; Essential: yes']
  command: apt-get remove -y x --allow-remove-essential
  answers: {all: ok -x}
38g:
  index: [x 1, 'y 1 ; Depends: x ; Essential: yes']
  installed: [x 1, 'y 1 ; Depends: x ; Essential: yes']
  command: apt-get remove -y x --allow-remove-essential
  answers: {'2.2': ok -x -y, '2.6': fail, '3.0': fail}
38h:
  index: ['a 1 ; Conflicts: x', 'x 1 ; Essential: yes']
  installed: ['x 1 ; Essential: yes']
  command: apt-get install -y a
  answers: {all: fail}
38i:
  index: ['g 1 ; Conflicts: k', 'j 1 ; Depends: k', k 1, n 1, 'o 1 ; Depends: n (= 1) | h', 'g 2 ; Depends: h',
    'h 2 ; Essential: yes ; Depends: q (>= 1) ; Breaks: n (<< 3)', 'q 2 ; Depends: t', 't 2 ; Depends: n']
  installed: ['g 1 ; Conflicts: k', n 1, 'o 1 ; Depends: n (= 1) | h']
  command: apt-get install -y j
  answers: {'2.2': ok j=1 k=1 -g -o, '2.6': ok j=1 k=1 -g -n -o, '3.0': ok j=1 k=1 -g -n -o}
