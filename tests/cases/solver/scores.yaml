39a:
  index: ['a 1 ; Recommends: b', b 1, 'x 1 ; Conflicts: b']
  installed: ['x 1 ; Conflicts: b']
  command: apt-get install -y a
  scores: {a: 10000, x: 1}
  answers: {all: ok a=1}
39b:
  index: ['a 1 ; Depends: b | c', b 1, c 1, 'x 1 ; Conflicts: b ; Priority: optional']
  installed: ['x 1 ; Conflicts: b ; Priority: optional']
  command: apt-get install -y a
  scores: {a: 10000, c: 1}
  answers: {all: ok a=1 b=1 -x}
39c:
  index: ['a 1 ; Recommends: b', 'b 1 ; Priority: required', 'x 1 ; Conflicts: b']
  installed: ['x 1 ; Conflicts: b']
  command: apt-get install -y a
  scores: {a: 10000, b: 3, x: 1}
  answers: {all: ok a=1 b=1 -x}
39d:
  index: ['a 1 ; Recommends: b', b 1]
  installed: ['x 1 ; Conflicts: b ; Priority: required']
  command: apt-get install -y a
  scores: {a: 10000, x: -2}
  answers: {all: ok a=1 b=1 -x}
39e:
  index: ['a 1 ; Recommends: b', b 1, 'x 1 ; Conflicts: b ; Priority: extra']
  installed: ['x 1 ; Conflicts: b ; Priority: extra']
  command: apt-get install -y a
  scores: {a: 10000, x: -1}
  answers: {all: ok a=1 b=1 -x}
39f:
  index: [a 1, o 2, 'q 1 ; Priority: required', 'r 1 ; Priority: required']
  backports: [r 2]
  installed: ['o 1 ; Priority: required', 'p 1 ; Priority: important', 'q 1 ; Priority: required', 'r 1 ; Priority:
      required']
  preferences: 'Package: q

    Pin: version 1

    Pin-Priority: -1

    '
  command: apt-get install -y a
  scores: {a: 10000, r: 4, q: 3, o: -1, p: -2}
  answers: {all: ok a=1}
39g:
  index: [a 1, 'm 1 ; Priority: required', 'm 2 ; Priority: extra', o 2, z 1, 'i 1 ; Important: yes ; Depends: j',
    j 1]
  installed: ['m 1 ; Priority: required', 'o 1 ; Depends: z ; Priority: required', z 1, 'k 1 ; Protected: yes',
    'i 1 ; Important: yes ; Depends: j', j 1]
  command: apt-get install -y a
  scores: {a: 10000, i: 5101, k: 5098, j: 103, m: 4, z: 2, o: -1}
  answers: {all: ok a=1}
40a:
  index: ['a 1 ; Recommends: b, c', 'c 1 ; Depends: b (>= 1)', b 1, 'x 1 ; Conflicts: b']
  installed: ['x 1 ; Conflicts: b']
  command: apt-get install -y a
  scores: {a: 10000, b: 2, c: 1, x: 1}
  answers: {all: ok a=1 b=1 c=1 -x}
40b:
  index: ['a 1 ; Recommends: b', b 1, 'x 1 ; Conflicts: b']
  installed: ['x 1 ; Conflicts: b']
  command: apt-get install -y a
  scores: {a: 10000, x: 1}
  answers: {all: ok a=1}
40c:
  index: [a 1, 'm 1 ; Depends: x, x ; Recommends: x ; Priority: required', x 1]
  installed: ['m 1 ; Depends: x, x ; Recommends: x ; Priority: required', x 1]
  command: apt-get install -y a
  scores: {a: 10000, x: 16, m: 4}
  answers: {all: ok a=1}
40d:
  index: [a 1, 'm 1 ; Depends: x (>= 2) | y ; Priority: required', x 1, y 1, 'o 1 ; Depends: n (>= 1) | y', n 1]
  installed: ['m 1 ; Depends: x (>= 2) | y ; Priority: required', x 1, y 1, 'o 1 ; Depends: n (>= 1) | y']
  command: apt-get install -y a
  scores: {a: 10000, y: 8, x: 5, m: 4, o: 1}
  answers: {all: ok a=1}
40e:
  index: ['a 1 ; Depends: b | c', b 1, c 1, 'x 1 ; Conflicts: b']
  installed: ['x 1 ; Conflicts: b']
  command: apt-get install -y a
  scores: {a: 10000, c: 1, x: 1}
  answers: {all: ok a=1 c=1}
40f:
  index: ['a 1 ; Depends: m', 'm 1 ; Depends: b | c', b 1, c 1, 'x 1 ; Conflicts: b']
  installed: ['x 1 ; Conflicts: b']
  command: apt-get install -y a
  scores: {a: 10000, b: 1, c: 1, m: 1, x: 1}
  answers: {all: ok a=1 b=1 m=1 -x}
40g:
  index: [a 1, 'm 1 ; Depends: v (>= 1) ; Priority: required', 'p 1 ; Provides: v (= 2)']
  installed: ['m 1 ; Depends: v (>= 1) ; Priority: required', 'p 1 ; Provides: v (= 2)']
  command: apt-get install -y a
  scores: {a: 10000, m: 4, p: 1}
  answers: {all: ok a=1}
41a:
  index: ['a 1 ; Recommends: b, c', 'c 1 ; Depends: v', 'b 1 ; Provides: v', 'x 1 ; Conflicts: b']
  installed: ['x 1 ; Conflicts: b']
  command: apt-get install -y a
  scores: {a: 10000, b: 1, c: 1, v: 1, x: 1}
  answers: {all: ok a=1 b=1 c=1 -x}
41b:
  index: ['a 1 ; Recommends: b, c', 'c 1 ; Depends: v (>= 1)', 'b 1 ; Provides: v (= 1)', 'x 1 ; Conflicts: b']
  installed: ['x 1 ; Conflicts: b']
  command: apt-get install -y a
  scores: {a: 10000, c: 1, x: 1}
  answers: {all: ok a=1}
41c:
  index: [a 1, 'm 1 ; Depends: v ; Priority: required', 'p 1 ; Provides: v', 'n 1 ; Depends: v ; Priority: extra']
  installed: ['m 1 ; Depends: v ; Priority: required', 'p 1 ; Provides: v', 'n 1 ; Depends: v ; Priority: extra']
  command: apt-get install -y a
  scores: {a: 10000, m: 4, p: 3, v: 2, n: -1}
  answers: {all: ok a=1}
41d:
  index: [a 1, 'm 1 ; Depends: v ; Priority: required', 'p 1 ; Provides: v', 'q 1 ; Provides: v, w', 'n 1 ; Depends:
      w']
  installed: ['m 1 ; Depends: v ; Priority: required', 'p 1 ; Provides: v', 'q 1 ; Provides: v, w', 'n 1 ; Depends:
      w']
  command: apt-get install -y a
  scores: {a: 10000, m: 4, q: 3, p: 2, n: 1, v: 1, w: 1}
  answers: {all: ok a=1}
41e:
  index: [a 1, 'm 1 ; Depends: v (>= 3) | y ; Priority: required', 'p 1 ; Provides: v (= 2)', y 1, 'q 1 ; Provides:
      v']
  installed: ['m 1 ; Depends: v (>= 3) | y ; Priority: required', 'p 1 ; Provides: v (= 2)', y 1, 'q 1 ; Provides:
      v']
  command: apt-get install -y a
  scores: {a: 10000, y: 6, m: 4, p: 1, q: 1}
  answers: {all: ok a=1}
42a:
  index: ['a 1 ; Recommends: b', b 1, 'x 1 ; Conflicts: b', 't 1 ; Depends: b | u ; Priority: required', u 1, 's
      1 ; Depends: x']
  installed: ['x 1 ; Conflicts: b', 't 1 ; Depends: b | u ; Priority: required', u 1, 's 1 ; Depends: x']
  command: apt-get install -y a
  scores: {a: 10000, u: 6, b: 5, t: 4, x: 3, s: 1}
  answers: {all: ok a=1 b=1 -s -x}
42b:
  index: ['a 1 ; Recommends: b', b 1, 'x 1 ; Conflicts: b', 't 1 ; Depends: b | u ; Priority: extra', u 1, 's 1
      ; Depends: x']
  installed: ['x 1 ; Conflicts: b', 't 1 ; Depends: b | u ; Priority: extra', u 1, 's 1 ; Depends: x']
  command: apt-get install -y a
  scores: {a: 10000, x: 3, u: 2, b: 1, s: 1, t: -1}
  answers: {all: ok a=1}
42c:
  index: ['a 1 ; Depends: d ; Priority: extra', 'd 1 ; Depends: e ; Priority: extra', e 1]
  command: apt-get install -y a
  scores: {a: 9998, e: 1, d: -1}
  answers: {all: ok a=1 d=1 e=1}
42d:
  index: [a 1, 'm 1 ; Depends: x, x ; Recommends: x ; Priority: required', x 1]
  installed: ['m 1 ; Depends: x, x ; Recommends: x ; Priority: required', x 1]
  command: apt-get install -y a
  scores: {a: 10000, x: 16, m: 4}
  answers: {all: ok a=1}
42e:
  index: [a 1, 'm 1 ; Depends: p ; Priority: required', 'p 1 ; Provides: v', 'n 1 ; Depends: v']
  installed: ['m 1 ; Depends: p ; Priority: required', 'p 1 ; Provides: v', 'n 1 ; Depends: v']
  command: apt-get install -y a
  scores: {a: 10000, p: 7, m: 4, n: 1, v: 1}
  answers: {all: ok a=1}
42f:
  index: [a 1, 'm 1 ; Depends: v ; Priority: required', 'p 1 ; Provides: v', v 1]
  installed: ['m 1 ; Depends: v ; Priority: required', 'p 1 ; Provides: v', v 1]
  command: apt-get install -y a
  scores: {a: 10000, p: 6, v: 6, m: 4}
  answers: {all: ok a=1}
43a:
  index: [a 1, 'x 1 ; Breaks: a']
  installed: ['x 1 ; Breaks: a']
  command: apt-get install -y a
  scores: {a: 9999, x: 1}
  answers: {all: ok a=1 -x}
43b:
  index: ['a 1 ; Recommends: b', 'b 1 ; Priority: required', 'x 1 ; Conflicts: b ; Essential: yes']
  installed: ['x 1 ; Conflicts: b ; Essential: yes']
  command: apt-get install -y a
  scores: {a: 10000, x: 5101, b: 3}
  answers: {all: ok a=1}
43c:
  index: [x 1, 'y 1 ; Depends: x']
  installed: [x 1, 'y 1 ; Depends: x']
  command: apt-get remove -y x
  scores: {x: 10001, y: 1}
  answers: {all: ok -x -y}
43d:
  index: ['a 1 ; Depends: b', 'b 1 ; Conflicts: x', x 1, 'y 1 ; Depends: x ; Priority: required']
  installed: [x 1, 'y 1 ; Depends: x ; Priority: required']
  command: apt-get install -y a
  scores: {a: 10000, y: 4, b: 1}
  answers: {all: ok a=1 b=1 -x -y}
43e:
  index: [a 1, a 2, 'y 1 ; Depends: a (= 1)']
  installed: [a 1, 'y 1 ; Depends: a (= 1) ; hold']
  command: apt-get dist-upgrade -y
  scores: {y: 10001, a: 2}
  answers: {all: ok}
43f:
  index: [x 1, 'y 1 ; Depends: x']
  installed: [x 1, 'y 1 ; Depends: x']
  command: apt-get dist-upgrade -y x-
  scores: {x: 1, y: 1}
  answers: {all: ok -x -y}
43g:
  index: [a 1, 'a 2 ; Conflicts: n', n 1]
  installed: [a 1]
  command: apt-get dist-upgrade -y n
  scores: {a: 1, n: -1}
  answers: {'2.2': fail, '2.6': fail, '3.0': ok n=1}
