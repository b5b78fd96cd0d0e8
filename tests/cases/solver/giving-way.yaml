52a:
  index: ['a 1 ; Depends: b | c', b 1, c 1, 'x 1 ; Conflicts: b']
  installed: ['x 1 ; Conflicts: b']
  command: apt-get install -y a
  answers: {all: ok a=1 c=1}
52b:
  index: ['a 1 ; Depends: v | w', 'p 1 ; Provides: v', 'q 1 ; Provides: v', 'r 1 ; Provides: v', w 1, 'x 1 ; Conflicts:
      r']
  installed: ['x 1 ; Conflicts: r']
  command: apt-get install -y a
  answers: {all: ok a=1 q=1}
52c:
  index: ['a 1 ; Depends: b | c', b 1, c 1, 'z 1 ; Conflicts: b']
  command: apt-get install -y a z
  answers: {all: ok a=1 c=1 z=1}
52d:
  index: ['a 1 ; Depends: b (= 1) | c (= 1)', b 1, b 2, c 1, c 2]
  command: apt-get install -y a
  answers: {all: fail}
52e:
  index: ['a 1 ; Depends: b, c', 'b 1 ; Depends: x | y', 'c 1 ; Depends: p | q', x 1, y 1, 'p 1 ; Conflicts: x',
    q 1]
  command: apt-get install -y a
  answers: {'2.2': fail, '2.6': fail, '3.0': ok a=1 b=1 c=1 q=1 x=1}
52f:
  index: ['a 1 ; Depends: m', 'm 1 ; Depends: b | c', 'b 1 ; Priority: required', c 1, 'x 1 ; Conflicts: b ; Essential:
      yes']
  installed: ['x 1 ; Conflicts: b ; Essential: yes']
  command: apt-get install -y a
  answers: {all: ok a=1 c=1 m=1}
52g:
  index: ['a 1 ; Depends: b | c', b 1, 'c 1 ; Conflicts: y', y 1, 'x 1 ; Conflicts: b']
  installed: [y 1, 'x 1 ; Conflicts: b']
  command: apt-get install -y a
  answers: {'2.2': fail, '2.6': fail, '3.0': ok a=1 b=1 -x}
53a:
  index: [a 1, 'a 2 ; Conflicts: x', x 1, 'y 1 ; Depends: x', 'z 1 ; Depends: x', 'w 1 ; Depends: x']
  installed: [a 1, x 1, 'y 1 ; Depends: x', 'z 1 ; Depends: x', 'w 1 ; Depends: x']
  command: apt-get dist-upgrade -y
  answers: {all: ok}
53b:
  index: ['a 1 ; Recommends: r, s', 'r 1 ; Depends: x', x 1, 's 1 ; Depends: t', 't 1 ; Conflicts: x']
  command: apt-get install -y a
  answers: {all: ok a=1 s=1 t=1}
53c:
  index: ['a 1 ; Recommends: r', 'r 1 ; Depends: v', 'p 1 ; Provides: v', 'q 1 ; Provides: v', 'x 1 ; Conflicts:
      q ; Priority: required']
  installed: ['x 1 ; Conflicts: q ; Priority: required']
  command: apt-get install -y a
  answers: {all: ok a=1}
53d:
  index: ['a 1 ; Recommends: r', 'r 1 ; Depends: n | m', n 1, m 1, 'y 1 ; Conflicts: n ; Priority: required']
  installed: ['y 1 ; Conflicts: n ; Priority: required']
  command: apt-get install -y a
  answers: {all: ok a=1}
53e:
  index: [a 1, 'a 2 ; Depends: n | m', n 1, m 1, 'y 1 ; Conflicts: n ; Priority: required']
  installed: [a 1, 'y 1 ; Conflicts: n ; Priority: required']
  command: apt-get dist-upgrade -y
  answers: {all: ok}
53f:
  index: ['a 1 ; Recommends: r', 'r 1 ; Depends: x | n ; Conflicts: x', x 1, n 1]
  installed: [x 1]
  command: apt-get install -y a
  answers: {all: ok a=1}
53g:
  index: ['a 1 ; Recommends: r', 'r 1 ; Depends: n | no, x', n 1, x 1, 'y 1 ; Conflicts: n ; Priority: required',
    't 1 ; Conflicts: r (<< 1)', a 0]
  installed: [x 1, 'y 1 ; Conflicts: n ; Priority: required', 't 1 ; Conflicts: r (<< 1)']
  command: apt-get install -y a
  answers: {all: ok a=1}
54a:
  index: [x 1, 'y 1 ; Depends: x', 'z 1 ; Depends: y', z 2]
  installed: [x 1, 'y 1 ; Depends: x', 'z 1 ; Depends: y']
  command: apt-get remove -y x
  answers: {all: ok z=2 -x -y}
54b:
  index: [x 1, 'y 1 ; Depends: x', 'z 1 ; Depends: y', 'z 2 ; Depends: n', n 1]
  installed: [x 1, 'y 1 ; Depends: x', 'z 1 ; Depends: y']
  command: apt-get remove -y x
  answers: {all: ok n=1 z=2 -x -y}
54c:
  index: [x 1, 'y 1 ; Depends: x', 'y 2 ; Depends: n ; Recommends: m', n 1, m 1]
  installed: [x 1, 'y 1 ; Depends: x']
  command: apt-get remove -y x
  answers: {all: ok n=1 y=2 -x}
54d:
  index: [x 1, 'y 1 ; Depends: x', 'y 2 ; Depends: x']
  installed: [x 1, 'y 1 ; Depends: x']
  command: apt-get remove -y x
  answers: {all: ok -x -y}
54e:
  index: ['a 1 ; Depends: x', x 1, x 2, 'y 1 ; Conflicts: a', 'y 2 ; Depends: x (>= 2)']
  installed: [x 1, 'y 1 ; Conflicts: a']
  command: apt-get install -y a
  answers: {all: ok a=1 x=2 y=2}
54f:
  index: [x 1, 'y 1 ; Depends: x | w', 'y 2 ; Depends: x | w', w 1]
  installed: [x 1, 'y 1 ; Depends: x | w']
  command: apt-get remove -y x
  answers: {all: ok w=1 y=2 -x}
54g:
  index: ['a 1 ; Recommends: b, c', b 1, 'c 1 ; Depends: b', 'x 1 ; Breaks: b ; Priority: extra', 'x 2 ; Breaks:
      b']
  installed: ['x 1 ; Breaks: b ; Priority: extra']
  command: apt-get install -y a
  answers: {all: ok a=1 b=1 c=1 -x}
54h:
  index: [z 1, 'y 1 ; Depends: z', 'y 2 ; Conflicts: x ; Priority: required', 'x 1 ; Essential: yes']
  installed: [z 1, 'y 1 ; Depends: z', 'x 1 ; Essential: yes']
  command: apt-get remove -y z
  answers: {all: ok -y -z}
55a:
  index: [x 1, 'y 1 ; Depends: x']
  installed: [x 1, 'y 1 ; Depends: x']
  command: apt-get remove -y x
  answers: {all: ok -x -y}
55b:
  index: [a 1, 'x 1 ; Conflicts: a']
  installed: ['x 1 ; Conflicts: a']
  command: apt-get install -y a
  answers: {all: ok a=1 -x}
55c:
  index: ['a 1 ; Conflicts: x', x 1, 'y 1 ; Depends: x', 'z 1 ; Depends: y']
  installed: [x 1, 'y 1 ; Depends: x', 'z 1 ; Depends: y']
  command: apt-get install -y a
  answers: {all: ok a=1 -x -y -z}
55d:
  index: [x 1, x 2, 'y 1 ; Depends: x (= 1)']
  installed: [x 1, 'y 1 ; Depends: x (= 1)']
  command: apt-get install -y x
  answers: {all: ok x=2 -y}
55e:
  index: ['x 1 ; Provides: v', 'y 1 ; Depends: v', 'w 1 ; Provides: v']
  installed: ['x 1 ; Provides: v', 'y 1 ; Depends: v']
  command: apt-get remove -y x
  answers: {all: ok -x -y}
55f:
  index: [a 1, a 2, 'y 1 ; Depends: a (= 1) ; Priority: required']
  installed: [a 1, 'y 1 ; Depends: a (= 1) ; Priority: required']
  command: apt-get dist-upgrade -y
  answers: {all: ok a=2 -y}
55g:
  index: ['a 1 ; Depends: b (= 1)', b 1, 'a 2 ; Depends: b (= 2), no', b 2]
  installed: ['a 1 ; Depends: b (= 1)', b 1]
  command: apt-get dist-upgrade -y
  answers: {all: ok b=2 -a}
55h:
  index: ['a 1 ; Recommends: r', 'r 1 ; Conflicts: x', x 1, 'y 1 ; Depends: x', 'z 1 ; Depends: x', 'w 1 ; Depends:
      x']
  installed: [x 1, 'y 1 ; Depends: x', 'z 1 ; Depends: x', 'w 1 ; Depends: x']
  command: apt-get install -y a
  answers: {all: ok a=1 r=1 -w -x -y -z}
55i:
  index: [x 1, 'y 1 ; Depends: x ; Essential: yes']
  installed: [x 1, 'y 1 ; Depends: x ; Essential: yes']
  command: apt-get remove -y x
  answers: {all: fail}
56a:
  index: [x 1, 'y 1 ; Depends: w | x', w 1]
  installed: [x 1, 'y 1 ; Depends: w | x']
  command: apt-get remove -y x
  answers: {all: ok w=1 -x}
56b:
  index: [x 1, 'y 1 ; Depends: w | x', w 1, 'z 1 ; Depends: w | y']
  installed: [x 1, 'y 1 ; Depends: w | x', 'z 1 ; Depends: w | y']
  command: apt-get remove -y x
  answers: {all: ok w=1 -x}
56c:
  index: [x 1, 'y 1 ; Depends: x | w | u', 'w 1 ; Depends: no', u 1]
  installed: [x 1, 'y 1 ; Depends: x | w | u']
  command: apt-get remove -y x
  answers: {'2.2': ok -x -y, '2.6': ok -x -y, '3.0': ok u=1 -x}
56d:
  index: [x 1, 'y 1 ; Depends: x | w', 'w 1 ; Depends: n ; Recommends: m', n 1, m 1]
  installed: [x 1, 'y 1 ; Depends: x | w']
  command: apt-get remove -y x
  answers: {'2.2': ok -x -y, '2.6': ok -x -y, '3.0': ok m=1 n=1 w=1 -x}
56e:
  index: [x 1, 'y 1 ; Depends: x | w (>= 2)', w 1, w 2]
  installed: [x 1, 'y 1 ; Depends: x | w (>= 2)', w 1]
  command: apt-get remove -y x
  answers: {all: ok -x -y}
56f:
  index: [x 1, 'y 1 ; Depends: v | x', 'p 1 ; Provides: v']
  installed: [x 1, 'y 1 ; Depends: v | x']
  command: apt-get remove -y x
  answers: {all: ok -x -y}
56g:
  index: [x 1, 'y 1 ; Depends: w | x', 'w 1 ; Conflicts: z', z 1, 'p 1 ; Depends: z', 'q 1 ; Depends: z']
  installed: [x 1, 'y 1 ; Depends: w | x', z 1, 'p 1 ; Depends: z', 'q 1 ; Depends: z']
  command: apt-get remove -y x
  answers: {all: ok -p -q -x -y -z}
56h:
  index: [x 1, 'y 1 ; Depends: w | x', 'w 1 ; Depends: m', m 1, 'z 1 ; Conflicts: m']
  installed: [x 1, 'y 1 ; Depends: w | x', 'z 1 ; Conflicts: m']
  command: apt-get remove -y x
  answers: {all: ok m=1 w=1 -x -z}
56i:
  index: [x 1, 'y 1 ; Depends: w | x', 'w 1 ; Depends: m', m 1, 'z 1 ; Conflicts: m', 't 1 ; Conflicts: m']
  installed: [x 1, 'y 1 ; Depends: w | x', 'z 1 ; Conflicts: m', 't 1 ; Conflicts: m']
  command: apt-get remove -y x
  answers: {all: ok -x -y}
56j:
  index: ['t 1 ; Depends: x', n 1, x 1, 'k 1 ; Depends: t | n', k 2]
  installed: ['t 1 ; Depends: x', x 1, 'k 1 ; Depends: t | n']
  command: apt-get remove -y x n
  answers: {all: ok -k -t -x}
56k:
  index: ['g 1 ; Depends: j | s (= 1)', 'h 1 ; Provides: v ; Breaks: j', j 1, s 1, 'r 1 ; Depends: no', 's 2 ; Depends:
      r | v']
  installed: ['g 1 ; Depends: j | s (= 1)', j 1]
  command: apt-get install -y s=2
  answers: {all: ok h=1 s=2 -g -j}
57a:
  index: [x 1, 'y 1 ; Depends: x | w', w 1]
  installed: [x 1, 'y 1 ; Depends: x | w']
  command: apt-get remove -y x
  answers: {'2.2': ok -x -y, '2.6': ok -x -y, '3.0': ok w=1 -x}
57b:
  index: [x 1, 'y 1 ; Depends: w | x', w 1]
  installed: [x 1, 'y 1 ; Depends: w | x']
  command: apt-get remove -y x
  answers: {all: ok w=1 -x}
57c:
  index: [x 1, 'y 1 ; Depends: x | w', w 1, 'z 1 ; Suggests: y ; Recommends: w | y', 'q 1 ; Recommends: w | y']
  installed: [x 1, 'y 1 ; Depends: x | w', 'z 1 ; Suggests: y ; Recommends: w | y', 'q 1 ; Recommends: w | y']
  command: apt-get remove -y x
  answers: {'2.2': ok w=1 -x -y, '2.6': ok w=1 -x -y, '3.0': ok w=1 -x}
57d:
  index: [x 1, 'y 1 ; Depends: x | w | u', 'w 1 ; Depends: no', u 1]
  installed: [x 1, 'y 1 ; Depends: x | w | u']
  command: apt-get remove -y x
  answers: {'2.2': ok -x -y, '2.6': ok -x -y, '3.0': ok u=1 -x}
57e:
  index: ['a 1 ; Conflicts: x', x 1, 'y 1 ; Depends: x | w', w 1]
  installed: [x 1, 'y 1 ; Depends: x | w']
  command: apt-get install -y a
  answers: {all: ok a=1 w=1 -x}
57f:
  index: ['a 1 ; Conflicts: x', x 1, 'y 1 ; Depends: x | w', w 1, 'z 1 ; Depends: y ; Recommends: x, x ; Priority:
      required']
  installed: [x 1, 'y 1 ; Depends: x | w', 'z 1 ; Depends: y ; Recommends: x, x ; Priority: required']
  command: apt-get install -y a
  answers: {all: ok a=1 w=1 -x}
57g:
  index: ['a 1 ; Conflicts: x', x 1, x 2, 'y 1 ; Depends: x | w', w 1]
  installed: [x 1, 'y 1 ; Depends: x | w']
  command: apt-get install -y a
  answers: {'2.2': ok a=1 -x -y, '2.6': ok a=1 -x -y, '3.0': ok a=1 w=1 -x}
57h:
  index: [x 1, 'y 1 ; Depends: x', 'z 1 ; Depends: y | w', z 2, w 1]
  installed: [x 1, 'y 1 ; Depends: x', 'z 1 ; Depends: y | w']
  command: apt-get remove -y x
  answers: {'2.2': ok -x -y -z, '2.6': ok -x -y -z, '3.0': ok w=1 -x -y}
57i:
  index: [x 1, 'y 1 ; Depends: x', 'z 1 ; Depends: w (>= 2) | y', z 2, w 1]
  installed: [x 1, 'y 1 ; Depends: x', 'z 1 ; Depends: w (>= 2) | y']
  command: apt-get remove -y x
  answers: {all: ok -x -y -z}
57j:
  index: [x 1, 'y 1 ; Depends: x | w (>= 2)', w 1, w 2]
  installed: [x 1, 'y 1 ; Depends: x | w (>= 2)', w 1]
  command: apt-get remove -y x
  answers: {all: ok -x -y}
58a:
  index: [x 1, 'y 1 ; Depends: w | x', w 1]
  installed: [x 1, 'y 1 ; Depends: w | x']
  auto: [y]
  command: apt-get remove -y x
  answers: {'2.2': ok -x -y, '2.6': ok w=1 -x, '3.0': ok -x -y}
58b:
  index: ['a 1 ; Conflicts: x', x 1, 'y 1 ; Depends: w | x', w 1]
  installed: [x 1, 'y 1 ; Depends: w | x']
  auto: [y]
  command: apt-get install -y a
  answers: {'2.2': ok a=1 -x -y, '2.6': ok a=1 w=1 -x, '3.0': ok a=1 -x -y}
58c:
  index: [x 1, x 2, 'y 1 ; Depends: x (= 1) | w', 'w 1 ; Depends: no']
  installed: [x 1, 'y 1 ; Depends: x (= 1) | w']
  auto: [y]
  command: apt-get dist-upgrade -y
  answers: {all: ok x=2 -y}
58d:
  index: [x 1, 'y 1 ; Depends: w | x', w 1, 't 1 ; Depends: y']
  installed: [x 1, 'y 1 ; Depends: w | x', 't 1 ; Depends: y']
  auto: [y]
  command: apt-get remove -y x t
  answers: {all: ok w=1 -t -x}
58e:
  index: [x 1, 'y 1 ; Depends: x | w', w 1, 't 1 ; Depends: y']
  installed: [x 1, 'y 1 ; Depends: x | w', 't 1 ; Depends: y']
  auto: [y]
  command: apt-get remove -y x
  answers: {'2.2': ok -t -x -y, '2.6': ok -t -x -y, '3.0': ok w=1 -x}
59a:
  index: [x 1, 'y 1 ; Depends: x', 'y 2 ; Depends: no']
  installed: [x 1, 'y 1 ; Depends: x']
  command: apt-get remove -y x
  answers: {all: ok -x -y}
59b:
  index: [x 1, 'y 1 ; Depends: x', 'y 2 ; Depends: n (>= 2)', n 1]
  installed: [x 1, 'y 1 ; Depends: x']
  command: apt-get remove -y x
  answers: {all: ok -x -y}
59c:
  index: ['y 1 ; Depends: n (>= 2)', n 1]
  installed: ['y 1 ; Depends: n (>= 2)']
  command: apt-get install -y -f
  answers: {all: ok -y}
59d:
  index: [x 1, 'y 1 ; Depends: w (>= 2) | x', w 1]
  installed: [x 1, 'y 1 ; Depends: w (>= 2) | x']
  command: apt-get remove -y x
  answers: {all: ok -x -y}
59e:
  index: [x 1, 'y 1 ; Depends: x', 'y 2 ; Depends: n | o']
  installed: [x 1, 'y 1 ; Depends: x']
  command: apt-get remove -y x
  answers: {all: ok -x -y}
