44a:
  index: [a 1, 'x 1 ; Conflicts: a', x 2]
  installed: ['x 1 ; Conflicts: a']
  command: apt-get install -y a
  answers: {all: ok a=1 x=2}
44b:
  index: [x 1, 'y 1 ; Depends: x', y 2]
  installed: [x 1, 'y 1 ; Depends: x']
  command: apt-get remove -y x
  answers: {all: ok y=2 -x}
44c:
  index: [a 1, 'y 1 ; Breaks: a', 'y 2 ; Recommends: m', m 1]
  installed: ['y 1 ; Breaks: a']
  command: apt-get install -y a
  answers: {all: ok a=1 y=2}
44d:
  index: ['x 1 ; Provides: v', x 2, 'y 1 ; Depends: v', 'y 2 ; Recommends: m', m 1]
  installed: ['x 1 ; Provides: v', 'y 1 ; Depends: v']
  command: apt-get install -y x
  answers: {all: ok x=2 y=2}
44e:
  index: ['a 1 ; Recommends: b', b 1, 'x 1 ; Conflicts: b', 'x 2 ; Priority: extra']
  installed: ['x 1 ; Conflicts: b']
  command: apt-get install -y a
  answers: {all: ok a=1 b=1 x=2}
44f:
  index: ['a 1 ; Recommends: r', r 1, 'x 1 ; Breaks: r ; Priority: required', 'x 2 ; Breaks: r ; Priority: required']
  installed: ['x 1 ; Breaks: r ; Priority: required']
  command: apt-get install -y a
  answers: {all: ok a=1 x=2}
44g:
  index: [x 1, 'y 1 ; Depends: x', 'y 2 ; Depends: n ; Recommends: m', n 1, m 1]
  installed: [x 1, 'y 1 ; Depends: x']
  command: apt-get remove -y x
  answers: {all: ok n=1 y=2 -x}
44h:
  index: ['a 1 ; Recommends: r', 'r 1 ; Conflicts: x', x 1, 'y 1 ; Depends: x', 'y 2 ; Recommends: m', m 1]
  installed: [x 1, 'y 1 ; Depends: x']
  command: apt-get install -y a
  answers: {all: ok a=1 r=1 y=2 -x}
44i:
  index: [x 1, 'y 1 ; Depends: x', y 2]
  installed: [x 1, 'y 1 ; Depends: x ; hold']
  command: apt-get remove -y x
  answers: {all: fail}
45a:
  index: ['a 1 ; Conflicts: x', x 1, 'y 1 ; Depends: x', 'z 1 ; Depends: y']
  installed: [x 1, 'y 1 ; Depends: x', 'z 1 ; Depends: y']
  command: apt-get install -y a
  answers: {all: ok a=1 -x -y -z}
45b:
  index: ['a 1 ; Recommends: r', r 1, 'x 1 ; Conflicts: r', 'y 1 ; Depends: x', 'z 1 ; Conflicts: r ; Priority:
      extra']
  installed: ['x 1 ; Conflicts: r', 'y 1 ; Depends: x', 'z 1 ; Conflicts: r ; Priority: extra']
  command: apt-get install -y a
  answers: {all: ok a=1}
45c:
  index: ['a 1 ; Depends: b | c', b 1, c 1, 'x 1 ; Conflicts: b ; Priority: required', 'y 1 ; Conflicts: c ; Priority:
      extra']
  installed: ['x 1 ; Conflicts: b ; Priority: required', 'y 1 ; Conflicts: c ; Priority: extra']
  command: apt-get install -y a
  answers: {all: ok a=1 c=1 -y}
45d:
  index: ['a 1 ; Recommends: r', 'r 1 ; Conflicts: x', x 1, 'y 1 ; Depends: x ; Priority: required']
  installed: [x 1, 'y 1 ; Depends: x ; Priority: required']
  command: apt-get install -y a
  answers: {all: ok a=1}
45e:
  index: [z 1, 'y 1 ; Depends: z', 'y 2 ; Breaks: x (<< 2) ; Priority: required', x 1, 'x 2 ; Depends: n', n 1]
  installed: [z 1, 'y 1 ; Depends: z', x 1]
  command: apt-get remove -y z
  answers: {'2.2': fail, '2.6': fail, '3.0': ok -y -z}
45f:
  index: ['a 1 ; Recommends: r', r 1, 'x 1 ; Conflicts: r ; Priority: extra']
  installed: ['x 1 ; Conflicts: r ; Priority: extra ; hold']
  command: apt-get install -y a
  answers: {'2.2': fail, '2.6': fail, '3.0': ok a=1}
46a:
  index: ['a 1 ; Depends: v | w', 'p 1 ; Provides: v', 'q 1 ; Provides: v', 'r 1 ; Provides: v', w 1, 'x 1 ; Conflicts:
      r']
  installed: ['x 1 ; Conflicts: r']
  command: apt-get install -y a
  answers: {all: ok a=1 q=1}
46b:
  index: ['a 1 ; Depends: v', 'x 1 ; Conflicts: p', 'v 1 ; Depends: no', 'p 1 ; Provides: v', 'q 1 ; Provides: v
      ; Depends: no']
  installed: ['x 1 ; Conflicts: p']
  command: apt-get install -y a
  answers: {'2.2': fail, '2.6': fail, '3.0': ok a=1 p=1 -x}
46c:
  index: [x 1, 'y 1 ; Depends: x', 'y 2 ; Depends: v', 'p 1 ; Provides: v', 'q 1 ; Provides: v ; Priority: required',
    'r 1 ; Provides: v']
  installed: [x 1, 'y 1 ; Depends: x']
  command: apt-get remove -y x
  answers: {all: ok r=1 y=2 -x}
46d:
  index: ['a 1 ; Depends: b (= 1), c', b 1, b 2, c 1]
  command: apt-get install -y a
  answers: {all: fail}
46e:
  index: ['a 1 ; Conflicts: x ; Depends: b | c', x 1, x 2, 'b 1 ; Depends: x', c 1]
  installed: [x 1]
  command: apt-get install -y a
  answers: {all: ok a=1 c=1 -x}
46f:
  index: [x 1, 'y 1 ; Depends: v | x', 'p 1 ; Provides: v']
  installed: [x 1, 'y 1 ; Depends: v | x']
  command: apt-get remove -y x
  answers: {all: ok -x -y}
46g:
  index: [x 1, z 1, 'y 1 ; Depends: x | no, w | z', 'w 1 ; Suggests: w', 't 1 ; Suggests: w']
  installed: [x 1, z 1, 'y 1 ; Depends: x | no, w | z', 't 1 ; Suggests: w']
  command: apt-get remove -y x z
  answers: {all: ok w=1 -x -y -z}
46h:
  index: [x 1, z 1, 'y 1 ; Depends: x, w | z', w 1, 't 1 ; Suggests: w']
  installed: [x 1, z 1, 'y 1 ; Depends: x, w | z', 't 1 ; Suggests: w']
  command: apt-get remove -y x z
  answers: {all: ok -x -y -z}
46i:
  index: [x 1, 'y 1 ; Depends: x', 'z 1 ; Depends: y | w', z 2, w 1]
  installed: [x 1, 'y 1 ; Depends: x', 'z 1 ; Depends: y | w']
  command: apt-get remove -y x
  answers: {'2.2': ok -x -y -z, '2.6': ok -x -y -z, '3.0': ok w=1 -x -y}
46j:
  index: ['f 1 ; Essential: yes ; Provides: v', 'i 2 ; Conflicts: v']
  installed: [i 1, 's 1 ; Provides: v']
  command: apt-get dist-upgrade -y
  answers: {all: ok f=1 -s}
46k:
  index: ['s 1 ; Provides: v', 'f 1 ; Essential: yes ; Provides: v', 'i 2 ; Conflicts: v']
  installed: [i 1, 's 1 ; Provides: v']
  command: apt-get dist-upgrade -y
  answers: {all: ok f=1}
46l:
  index: ['f 1 ; Provides: v', 's 1 ; Provides: v', 'i 2 ; Conflicts: v']
  backports: ['f 3 ; Essential: yes ; Provides: v']
  installed: [i 1, 's 1 ; Provides: v']
  command: apt-get dist-upgrade -y
  answers: {all: ok f=1 -s}
47a:
  index: ['a 1 ; Recommends: b', b 1, 'x 1 ; Conflicts: b ; Priority: extra']
  installed: ['x 1 ; Conflicts: b ; Priority: extra']
  command: apt-get install -y a
  answers: {all: ok a=1 b=1 -x}
47b:
  index: ['a 1 ; Recommends: b', b 1, 'x 1 ; Conflicts: b']
  installed: ['x 1 ; Conflicts: b']
  command: apt-get install -y a
  answers: {all: ok a=1}
47c:
  index: ['a 1 ; Recommends: m', 'm 1 ; Depends: b | c', b 1, c 1, 'x 1 ; Conflicts: b']
  installed: ['x 1 ; Conflicts: b']
  command: apt-get install -y a
  answers: {all: ok a=1 b=1 m=1 -x}
47d:
  index: ['a 1 ; Depends: b | c', b 1, c 1, 'x 1 ; Conflicts: b']
  installed: ['x 1 ; Conflicts: b']
  command: apt-get install -y a
  answers: {all: ok a=1 c=1}
47e:
  index: [x 1, 'y 1 ; Depends: w | x', w 1, 'z 1 ; Depends: w | y']
  installed: [x 1, 'y 1 ; Depends: w | x', 'z 1 ; Depends: w | y']
  command: apt-get remove -y x
  answers: {all: ok w=1 -x}
47f:
  index: ['a 1 ; Recommends: r', 'r 1 ; Conflicts: x ; Depends: b | c', x 1, 'b 1 ; Depends: x', c 1]
  installed: [x 1]
  command: apt-get install -y a
  answers: {all: ok a=1}
47g:
  index: ['a 1 ; Recommends: b', 'b 1 ; Depends: m', m 1, 'x 1 ; Conflicts: m ; Priority: required', 'y 1 ; Depends:
      b | x']
  installed: ['x 1 ; Conflicts: m ; Priority: required', 'y 1 ; Depends: b | x']
  command: apt-get install -y a
  answers: {all: ok a=1}
48a:
  index: ['a 1 ; Recommends: b', b 1, 'x 1 ; Conflicts: b']
  installed: ['x 1 ; Conflicts: b']
  command: apt-get install -y a
  answers: {all: ok a=1}
48b:
  index: ['a 1 ; Recommends: x (>= 2)', x 1, x 2, 'y 1 ; Breaks: x (>= 2) ; Priority: required']
  installed: [x 1, 'y 1 ; Breaks: x (>= 2) ; Priority: required']
  command: apt-get install -y a
  answers: {all: ok a=1}
48c:
  index: [x 1, 'y 1 ; Depends: x', 'y 2 ; Conflicts: z', z 1]
  installed: [x 1, 'y 1 ; Depends: x', z 1]
  command: apt-get remove -y x
  answers: {all: ok y=2 -x -z}
48d:
  index: [z 1, 'y 1 ; Depends: z', 'y 2 ; Conflicts: x (<< 2) ; Priority: required', x 1, 'x 2 ; Depends: n', n
      1]
  installed: [z 1, 'y 1 ; Depends: z', x 1]
  command: apt-get remove -y z
  answers: {all: ok y=2 -x -z}
48e:
  index: [z 1, 'y 1 ; Depends: z', 'y 2 ; Breaks: x (<< 2) ; Priority: required', x 1]
  installed: [z 1, 'y 1 ; Depends: z', x 1]
  command: apt-get remove -y z
  answers: {all: ok y=2 -x -z}
48f:
  index: [a 1, 'a 2 ; Conflicts: x', x 1, x 2]
  installed: [a 1, x 1]
  command: apt-get dist-upgrade -y
  answers: {all: ok a=2 -x}
48g:
  index: ['a 1 ; Recommends: r', 'r 1 ; Conflicts: x ; Depends: b | c', x 1, 'b 1 ; Depends: x', c 1]
  installed: [x 1]
  command: apt-get install -y a
  answers: {all: ok a=1}
48h:
  index: ['x 1 ; Provides: v', 'y 1 ; Depends: v', 'w 1 ; Provides: v']
  installed: ['x 1 ; Provides: v', 'y 1 ; Depends: v']
  command: apt-get remove -y x
  answers: {all: ok -x -y}
48i:
  index: ['a 1 ; Depends: x | w ; Recommends: b', x 1, 'b 1 ; Conflicts: x', w 1]
  installed: [x 1]
  command: apt-get install -y a
  answers: {all: ok a=1 b=1 w=1 -x}
49a:
  index: [z 1, 'y 1 ; Depends: z', 'y 2 ; Breaks: x (<< 2) ; Priority: required', x 1, x 2]
  installed: [z 1, 'y 1 ; Depends: z', x 1]
  command: apt-get remove -y z
  answers: {all: ok x=2 y=2 -z}
49b:
  index: [z 1, 'y 1 ; Depends: z', 'y 2 ; Breaks: v ; Priority: required', 'x 1 ; Provides: v', x 2]
  installed: [z 1, 'y 1 ; Depends: z', 'x 1 ; Provides: v']
  command: apt-get remove -y z
  answers: {all: ok x=2 y=2 -z}
49c:
  index: [z 1, 'y 1 ; Depends: z', 'y 2 ; Conflicts: x (<< 2) ; Priority: required', x 1, 'x 2 ; Depends: n', n
      1]
  installed: [z 1, 'y 1 ; Depends: z', x 1]
  command: apt-get remove -y z
  answers: {all: ok y=2 -x -z}
49d:
  index: [z 1, 'y 1 ; Depends: z', 'y 2 ; Breaks: x (<< 2) ; Priority: required', x 1]
  installed: [z 1, 'y 1 ; Depends: z', x 1]
  command: apt-get remove -y z
  answers: {all: ok y=2 -x -z}
49e:
  index: [z 1, 'y 1 ; Depends: z', 'y 2 ; Breaks: x (<< 2) ; Priority: required', x 1, 'x 2 ; Depends: n', n 1]
  installed: [z 1, 'y 1 ; Depends: z', x 1]
  command: apt-get remove -y z
  answers: {'2.2': fail, '2.6': fail, '3.0': ok -y -z}
49f:
  index: ['g 1 ; Breaks: r (<< 2)', r 1, r 2]
  installed: [r 1 ; hold]
  command: apt-get install -y g
  answers: {all: fail}
49g:
  index: ['x 2 ; Depends: k, f', 'f 2 ; Conflicts: x (<< 2) ; Breaks: x (<< 2)', 'k 3 ; Provides: v']
  installed: [x 1, 'n 1 ; Conflicts: v']
  command: apt-get dist-upgrade -y
  answers: {all: ok f=2 k=3 x=2 -n}
50a:
  index: ['a 1 ; Depends: b', b 1, 'x 1 ; Conflicts: b']
  installed: ['x 1 ; Conflicts: b']
  command: apt-get install -y a
  answers: {'2.2': fail, '2.6': fail, '3.0': ok a=1 b=1 -x}
50b:
  index: ['a 1 ; Depends: b', 'b 1 ; Depends: m', m 1, 'x 1 ; Conflicts: b ; Priority: extra', 'z 1 ; Recommends:
      b']
  installed: ['x 1 ; Conflicts: b ; Priority: extra', 'z 1 ; Recommends: b']
  command: apt-get install -y a
  answers: {all: ok a=1 b=1 m=1 -x}
50c:
  index: ['a 1 ; Depends: b | c, x', x 1, 'b 1 ; Conflicts: x', c 1]
  command: apt-get install -y a
  answers: {'2.2': fail, '2.6': fail, '3.0': ok a=1 c=1 x=1}
50d:
  index: ['a 1 ; Depends: b | c', 'b 1 ; Conflicts: x', c 1, 'z 1 ; Depends: x', x 1]
  command: apt-get install -y a z
  answers: {'2.2': fail, '2.6': fail, '3.0': ok a=1 c=1 x=1 z=1}
50e:
  index: ['a 1 ; Depends: b', b 1, 'x 1 ; Breaks: b ; Priority: required', 'x 2 ; Breaks: b ; Priority: required']
  installed: ['x 1 ; Breaks: b ; Priority: required']
  command: apt-get install -y a
  answers: {'2.2': fail, '2.6': fail, '3.0': ok a=1 b=1 -x}
50f:
  index: [a 1, 'a 2 ; Conflicts: n', n 1]
  installed: [a 1]
  command: apt-get dist-upgrade -y n
  answers: {'2.2': fail, '2.6': fail, '3.0': ok n=1}
51a:
  index: ['a 1 ; Recommends: r', 'r 1 ; Conflicts: x', x 1, 'y 1 ; Depends: x ; Priority: required']
  installed: [x 1, 'y 1 ; Depends: x ; Priority: required']
  command: apt-get install -y a
  answers: {all: ok a=1}
51b:
  index: ['a 1 ; Depends: b | c', c 1, 'b 1 ; Conflicts: x', x 1, 'y 1 ; Depends: x ; Priority: required', 'z 1
      ; Depends: y']
  installed: [x 1, 'y 1 ; Depends: x ; Priority: required', 'z 1 ; Depends: y']
  command: apt-get install -y a
  answers: {all: ok a=1 c=1}
51c:
  index: ['a 1 ; Recommends: r', 'r 1 ; Conflicts: x ; Depends: b | c', x 1, 'b 1 ; Depends: x', c 1]
  installed: [x 1]
  command: apt-get install -y a
  answers: {all: ok a=1}
51d:
  index: ['x 1 ; Provides: v', 'y 1 ; Depends: v', 'w 1 ; Provides: v']
  installed: ['x 1 ; Provides: v', 'y 1 ; Depends: v']
  command: apt-get remove -y x
  answers: {all: ok -x -y}
51e:
  index: ['a 1 ; Conflicts: x', x 1, 'y 1 ; Depends: x ; Priority: required']
  installed: [x 1, 'y 1 ; Depends: x ; Priority: required']
  command: apt-get install -y a
  answers: {all: ok a=1 -x -y}
51f:
  index: ['a 1 ; Conflicts: x', x 1, x 2]
  installed: [x 1 ; hold]
  command: apt-get install -y a
  answers: {all: fail}
51g:
  index: [x 1, 'y 1 ; Depends: x ; Essential: yes']
  installed: [x 1, 'y 1 ; Depends: x ; Essential: yes']
  command: apt-get remove -y x
  answers: {all: fail}
