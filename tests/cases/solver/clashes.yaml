27a:
  index: ['a 1 ; Recommends: x, b', x 1, 'b 1 ; Depends: m', 'm 1 ; Conflicts: x']
  command: apt-get install -y a
  answers: {all: ok a=1 b=1 m=1}
27b:
  index: ['a 1 ; Recommends: r, s', 'r 1 ; Depends: x', x 1, 's 1 ; Depends: t', 't 1 ; Conflicts: x']
  command: apt-get install -y a
  answers: {all: ok a=1 s=1 t=1}
27c:
  index: ['a 1 ; Depends: x (>= 2) | w, b | c', x 1, x 2, w 1, 'b 1 ; Conflicts: x (>= 2)', c 1]
  installed: [x 1]
  command: apt-get install -y a
  answers: {all: ok a=1 c=1 x=2}
27d:
  index: ['a 1 ; Conflicts: x (<< 2) ; Recommends: b', x 1, x 2, 'b 1 ; Conflicts: x']
  installed: [x 1]
  command: apt-get install -y a
  answers: {all: ok a=1 b=1 -x}
27e:
  index: ['a 1 ; Depends: x, b | c', 'b 1 ; Conflicts: x', x 1, c 1]
  command: apt-get install -y a
  answers: {all: ok a=1 c=1 x=1}
27f:
  index: ['a 1 ; Depends: b | c', 'b 1 ; Conflicts: x', x 1, c 1]
  command: apt-get install -y a x
  answers: {all: ok a=1 c=1 x=1}
27g:
  index: ['a 1 ; Depends: b, c', 'b 1 ; Conflicts: c', c 1]
  command: apt-get install -y a
  answers: {all: fail}
28a:
  index: ['a 1 ; Conflicts: x (<< 2)', x 1, x 2]
  installed: [x 1]
  command: apt-get install -y a
  answers: {all: ok a=1 x=2}
28b:
  index: ['a 1 ; Conflicts: v', 'x 1 ; Provides: v', x 2]
  installed: ['x 1 ; Provides: v']
  command: apt-get install -y a
  answers: {all: ok a=1 x=2}
28c:
  index: ['a 1 ; Breaks: x (<< 2)', x 1, 'x 2 ; Depends: no']
  installed: [x 1]
  command: apt-get install -y a
  answers: {all: ok a=1 -x}
28d:
  index: ['a 1 ; Depends: b | c', 'b 1 ; Conflicts: x (<< 2)', x 1, 'x 2 ; Depends: no', c 1]
  installed: [x 1]
  command: apt-get install -y a
  answers: {all: ok a=1 b=1 -x}
28e:
  index: ['a 1 ; Conflicts: x (<< 2)', x 1, 'x 2 ; Conflicts: a']
  installed: [x 1]
  command: apt-get install -y a
  answers: {all: ok a=1 -x}
28f:
  index: ['a 1 ; Conflicts: x (<< 2)', x 1, 'x 2 ; Depends: n', 'n 1 ; Depends: no']
  installed: [x 1]
  command: apt-get install -y a
  answers: {all: ok a=1 -x}
28g:
  index: ['a 1 ; Conflicts: y (<< 2), z (<< 2)', y 1, 'y 2 ; Depends: b | c', z 1, 'z 2 ; Depends: c | b', b 1,
    c 1]
  installed: [y 1, z 1]
  command: apt-get install -y a
  answers: {all: ok a=1 b=1 y=2 z=2}
28h:
  index: ['a 1 ; Conflicts: x (<< 2) ; Depends: b | c', x 1, 'x 2 ; Depends: no', 'b 1 ; Depends: x', c 1]
  installed: [x 1]
  command: apt-get install -y a
  answers: {all: ok a=1 c=1 -x}
28i:
  index: ['a 1 ; Depends: b | c', 'b 1 ; Conflicts: x (<< 2)', x 1, x 2, c 1]
  installed: [x 1 ; hold]
  command: apt-get install -y a
  answers: {all: ok a=1 c=1}
28j:
  index: ['a 1 ; Conflicts: x (>= 2)', x 2, x 1]
  installed: [x 2]
  preferences: 'Package: x

    Pin: version 1

    Pin-Priority: 1001

    '
  command: apt-get install -y a --allow-downgrades
  answers: {all: ok a=1 x=1}
29a:
  index: ['a 1 ; Conflicts: x', x 1]
  installed: [x 1]
  command: apt-get install -y a
  answers: {all: ok a=1 -x}
29b:
  index: ['a 1 ; Breaks: x (<< 2)', x 1]
  installed: [x 1]
  command: apt-get install -y a
  answers: {all: ok a=1 -x}
29c:
  index: ['a 1 ; Conflicts: v ; Provides: v', 'x 1 ; Provides: v']
  installed: ['x 1 ; Provides: v']
  command: apt-get install -y a
  answers: {all: ok a=1 -x}
29d:
  index: ['a 1 ; Depends: b', 'b 1 ; Conflicts: x', x 1]
  installed: [x 1]
  command: apt-get install -y a
  answers: {all: ok a=1 b=1 -x}
29e:
  index: ['a 1 ; Depends: b | c', 'b 1 ; Conflicts: x', x 1, c 1]
  installed: [x 1]
  command: apt-get install -y a
  answers: {all: ok a=1 b=1 -x}
29f:
  index: ['a 1 ; Recommends: r', 'r 1 ; Conflicts: x', x 1]
  installed: [x 1]
  command: apt-get install -y a
  answers: {all: ok a=1 r=1 -x}
29g:
  index: ['a 1 ; Recommends: r', 'r 1 ; Conflicts: v', 'x 1 ; Provides: v', 'x 2 ; Provides: v']
  installed: ['x 1 ; Provides: v']
  command: apt-get install -y a
  answers: {all: ok a=1 r=1 -x}
29h:
  index: ['a 1 ; Depends: b | c', 'b 1 ; Conflicts: x', x 1, c 1]
  installed: [x 1 ; hold]
  command: apt-get install -y a
  answers: {all: ok a=1 c=1}
29i:
  index: ['a 1 ; Depends: b | c, x', x 1, 'b 1 ; Conflicts: x', c 1]
  installed: [x 1]
  command: apt-get install -y a
  answers: {all: ok a=1 c=1}
29j:
  index: ['a 1 ; Conflicts: x', x 1, 'y 1 ; Depends: x ; Priority: required']
  installed: [x 1, 'y 1 ; Depends: x ; Priority: required']
  command: apt-get install -y a
  answers: {all: ok a=1 -x -y}
29k:
  index: ['a 1 ; Conflicts: x, z ; Depends: c', x 1, z 1, c 1]
  installed: [x 1 ; hold, z 1]
  command: apt-get install -y a
  answers: {all: fail}
