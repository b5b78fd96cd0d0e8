24a:
  index: ['a 1 ; Depends: b', b 1, 'x 1 ; Conflicts: b']
  installed: ['x 1 ; Conflicts: b']
  command: apt-get install -y a
  answers: {'2.2': fail, '2.6': fail, '3.0': ok a=1 b=1 -x}
24b:
  index: ['a 1 ; Depends: b | c', b 1, c 1, 'x 1 ; Conflicts: b']
  installed: ['x 1 ; Conflicts: b']
  command: apt-get install -y a
  answers: {all: ok a=1 c=1}
24c:
  index: ['a 1 ; Depends: b | c, x', x 1, 'b 1 ; Conflicts: x', c 1]
  command: apt-get install -y a
  answers: {'2.2': fail, '2.6': fail, '3.0': ok a=1 c=1 x=1}
24d:
  index: ['a 1 ; Depends: w | x, b | c', x 1, 'b 1 ; Conflicts: x', c 1, 'w 1 ; Depends: no']
  command: apt-get install -y a
  answers: {'2.2': fail, '2.6': fail, '3.0': ok a=1 c=1 x=1}
24e:
  index: ['a 1 ; Depends: x | no, b | c', x 1, 'b 1 ; Conflicts: x', c 1]
  installed: [x 1]
  command: apt-get install -y a
  answers: {all: ok a=1 c=1}
24f:
  index: ['a 1 ; Depends: b | b ; Recommends: r', b 1, 'r 1 ; Conflicts: b']
  command: apt-get install -y a
  answers: {all: ok a=1 b=1}
24g:
  index: ['a 1 ; Depends: v ; Recommends: r', v 1, 'p 1 ; Provides: v', 'r 1 ; Conflicts: v']
  command: apt-get install -y a
  answers: {'2.2': fail, '2.6': fail, '3.0': ok a=1 v=1}
25a:
  index: ['a 1 ; Depends: x ; Recommends: b', x 1, 'b 1 ; Conflicts: x']
  installed: [x 1]
  command: apt-get install -y a
  answers: {all: ok a=1}
25b:
  index: ['a 1 ; Depends: x ; Recommends: b', 'x 1 ; Depends: y', y 1, 'b 1 ; Conflicts: y']
  installed: ['x 1 ; Depends: y', y 1]
  command: apt-get install -y a
  answers: {all: ok a=1}
25c:
  index: ['a 1 ; Depends: x | w ; Recommends: b', x 1, 'b 1 ; Conflicts: x', w 1]
  installed: [x 1]
  command: apt-get install -y a
  answers: {all: ok a=1 b=1 w=1 -x}
25d:
  index: ['a 1 ; Depends: x ; Recommends: b', x 1, x 2, 'b 1 ; Depends: x (>= 2)']
  installed: [x 1]
  command: apt-get install -y a
  answers: {all: ok a=1 b=1 x=2}
25e:
  index: ['a 1 ; Depends: x (= 1), b | c', 'b 1 ; Depends: x (>= 2)', x 1, x 2, c 1]
  installed: [x 1]
  command: apt-get install -y a
  answers: {all: ok a=1 c=1}
25f:
  index: ['a 1 ; Depends: v, b | c', 'x 1 ; Provides: v', 'b 1 ; Conflicts: x', c 1]
  installed: ['x 1 ; Provides: v']
  command: apt-get install -y a
  answers: {all: ok a=1 c=1}
25g:
  index: ['a 1 ; Depends: x | w, b | c', x 1, 'b 1 ; Conflicts: x', c 1, 'w 1 ; Depends: no']
  installed: [x 1]
  command: apt-get install -y a
  answers: {all: ok a=1 c=1}
25h:
  index: ['a 1 ; Depends: b | c, x ; Recommends: r', 'b 1 ; Depends: x', 'x 1 ; Depends: y', y 1, 'r 1 ; Conflicts:
      y', c 1]
  command: apt-get install -y a
  answers: {all: ok a=1 b=1 x=1 y=1}
25i:
  index: ['a 1 ; Depends: b, x (= 1)', 'b 1 ; Depends: x (>= 2)', x 1, x 2]
  installed: [x 1]
  command: apt-get install -y a
  answers: {all: fail}
26a:
  index: ['a 1 ; Depends: x, b | c', b 1, 'x 1 ; Conflicts: b', c 1]
  command: apt-get install -y a
  answers: {all: ok a=1 c=1 x=1}
26b:
  index: ['a 1 ; Depends: b | c ; Conflicts: b', b 1, c 1]
  command: apt-get install -y a
  answers: {all: ok a=1 c=1}
26c:
  index: ['a 1 ; Conflicts: x (>= 2) ; Depends: b | c', x 1, x 2, 'b 1 ; Depends: x (>= 2)', c 1]
  installed: [x 1]
  command: apt-get install -y a
  answers: {all: ok a=1 c=1}
26d:
  index: ['a 1 ; Depends: b | c', b 1, c 1, 'z 1 ; Conflicts: b']
  command: apt-get install -y a z
  answers: {all: ok a=1 c=1 z=1}
26e:
  index: ['a 1 ; Depends: b | c', b 1, c 1, 'z 1 ; Depends: x', 'x 1 ; Conflicts: b']
  command: apt-get install -y a z
  answers: {all: ok a=1 c=1 x=1 z=1}
26f:
  index: ['a 1 ; Conflicts: x ; Depends: b | c', x 1, x 2, 'b 1 ; Depends: x', c 1]
  installed: [x 1]
  command: apt-get install -y a
  answers: {all: ok a=1 c=1 -x}
26g:
  index: ['a 1 ; Conflicts: x', x 1, x 2, 'y 1 ; Depends: x | w', w 1]
  installed: [x 1, 'y 1 ; Depends: x | w']
  command: apt-get install -y a
  answers: {'2.2': ok a=1 -x -y, '2.6': ok a=1 -x -y, '3.0': ok a=1 w=1 -x}
26h:
  index: ['a 1 ; Conflicts: x', x 1, 'y 1 ; Depends: x | w', w 1]
  installed: [x 1, 'y 1 ; Depends: x | w']
  command: apt-get install -y a
  answers: {all: ok a=1 w=1 -x}
26i:
  index: ['a 1 ; Breaks: g', c 1, 'h 1 ; Depends: o', 'a 2 ; Depends: c (<< 2), g', c 2, 'g 2 ; Conflicts: c', 'o
      2 ; Depends: g ; Conflicts: a (<< 2)']
  installed: ['a 1 ; Breaks: g', c 1]
  command: apt-get install -y h
  answers: {all: ok g=2 h=1 o=2 -a -c}
