12a:
  index: ['x 1 ; Source: s', 'x 2 ; Source: s ; Conflicts: z (<< 2)', 'y 1 ; Source: s', 'y 2 ; Source: s ; Depends:
      b | c', z 1, 'z 2 ; Depends: c | b', b 1, c 1]
  installed: ['x 1 ; Source: s', 'y 1 ; Source: s', z 1]
  command: apt-get install -y x
  answers: {'2.2': ok c=1 x=2 z=2, '2.6': ok b=1 x=2 y=2 z=2, '3.0': ok b=1 x=2 y=2 z=2}
12b:
  index: [x 1, 'x 2 ; Conflicts: z (<< 2)', 'y 1 ; Depends: x (= 1)', 'y 2 ; Depends: b | c', z 1, 'z 2 ; Depends:
      c | b', b 1, c 1]
  installed: [x 1, 'y 1 ; Depends: x (= 1)', z 1]
  command: apt-get install -y x
  answers: {all: ok c=1 x=2 y=2 z=2}
12c:
  index: ['a 1 ; Conflicts: x (<< 2) ; Depends: b | c', x 1, 'x 2 ; Depends: c | b', b 1, c 1]
  installed: [x 1]
  command: apt-get install -y a
  answers: {all: ok a=1 c=1 x=2}
12d:
  index: ['x 1 ; Source: s', 'x 2 ; Source: s', 'y 1 ; Depends: x (= 1)', 'y 2 ; Depends: b | c', 'z 1 ; Source:
      s', 'z 2 ; Source: s ; Depends: c | b', b 1, c 1]
  installed: ['x 1 ; Source: s', 'y 1 ; Depends: x (= 1)', 'z 1 ; Source: s']
  command: apt-get install -y x
  answers: {'2.2': ok b=1 x=2 y=2, '2.6': ok c=1 x=2 y=2 z=2, '3.0': ok c=1 x=2 y=2 z=2}
12e:
  index: [x 1, 'x 2 ; Depends: b | c', 'y 1 ; Depends: x (= 1)', 'y 2 ; Depends: c | b', b 1, c 1]
  installed: [x 1, 'y 1 ; Depends: x (= 1)']
  command: apt-get install -y x
  answers: {'2.2': ok b=1 x=2 y=2, '2.6': ok c=1 x=2 y=2, '3.0': ok c=1 x=2 y=2}
12f:
  index: ['x 1 ; Source: s', 'x 2 ; Source: s ; Depends: b | c', 'y 1 ; Source: s', 'y 2 ; Source: s ; Depends:
      c | b', b 1, c 1]
  installed: ['x 1 ; Source: s', 'y 1 ; Source: s']
  command: apt-get install -y x
  answers: {'2.2': ok b=1 x=2, '2.6': ok c=1 x=2 y=2, '3.0': ok c=1 x=2 y=2}
12g:
  index: ['a 1 ; Depends: b | c ; Pre-Depends: c | b', b 1, c 1]
  command: apt-get install -y a
  answers: {all: ok a=1 c=1}
12h:
  index: ['a 1 ; Recommends: c ; Depends: b | c', b 1, c 1]
  command: apt-get install -y a
  answers: {all: ok a=1 b=1 c=1}
12i:
  index: ['a 1 ; Recommends: r', 'r 1 ; Conflicts: x ; Recommends: s', x 1, 's 1 ; Depends: x | n', n 1]
  installed: [x 1]
  command: apt-get install -y a
  answers: {all: ok a=1}
12j:
  index: ['a 1 ; Recommends: r', 'r 1 ; Conflicts: x ; Depends: b | c', x 1, 'b 1 ; Depends: x', c 1]
  installed: [x 1]
  command: apt-get install -y a
  answers: {all: ok a=1}
13a:
  index: ['a 1 ; Depends: b | c, c', b 1, c 1]
  command: apt-get install -y a
  answers: {all: ok a=1 b=1 c=1}
13b:
  index: ['a 1 ; Depends: c, b | c', b 1, c 1]
  command: apt-get install -y a
  answers: {all: ok a=1 c=1}
13c:
  index: ['a 1 ; Depends: b | c, c | b', b 1, c 1]
  command: apt-get install -y a
  answers: {all: ok a=1 b=1}
13d:
  index: ['a 1 ; Depends: x, y', 'x 1 ; Depends: b | c', 'y 1 ; Depends: c', b 1, c 1]
  command: apt-get install -y a
  answers: {all: ok a=1 b=1 c=1 x=1 y=1}
13e:
  index: ['a 1 ; Depends: y, x', 'x 1 ; Depends: b | c', 'y 1 ; Depends: c', b 1, c 1]
  command: apt-get install -y a
  answers: {all: ok a=1 c=1 x=1 y=1}
13f:
  index: ['a 1 ; Depends: x, c', 'x 1 ; Depends: b | c', b 1, c 1]
  command: apt-get install -y a
  answers: {all: ok a=1 b=1 c=1 x=1}
13g:
  index: ['a 1 ; Depends: x, y', 'x 1 ; Recommends: b | c', 'y 1 ; Depends: c', b 1, c 1]
  command: apt-get install -y a
  answers: {all: ok a=1 b=1 c=1 x=1 y=1}
13h:
  index: ['a 1 ; Recommends: b | c', 'z 1 ; Depends: c', b 1, c 1]
  command: apt-get install -y a z
  answers: {all: ok a=1 b=1 c=1 z=1}
13i:
  index: ['a 1 ; Recommends: b', 'b 1 ; Depends: c', 'c 1 ; Depends: b']
  command: apt-get install -y a
  answers: {all: ok a=1 b=1 c=1}
14a:
  index: ['a 1 ; Depends: b | c', b 1, c 1]
  command: apt-get install -y a
  answers: {all: ok a=1 b=1}
14b:
  index: ['a 1 ; Depends: b | c', b 1, c 1]
  installed: [c 1]
  command: apt-get install -y a
  answers: {all: ok a=1}
14c:
  index: ['a 1 ; Depends: b (>= 2) | c', b 1, c 1]
  command: apt-get install -y a
  answers: {all: ok a=1 c=1}
14d:
  index: ['a 1 ; Depends: b | c', b 1, c 1]
  preferences: 'Package: b

    Pin: version 1

    Pin-Priority: -1

    '
  command: apt-get install -y a
  answers: {all: ok a=1 c=1}
15a:
  index: ['a 1 ; Depends: b | c (>= 2)', b 1, c 1, c 2]
  installed: [c 1]
  command: apt-get install -y a
  answers: {all: ok a=1 c=2}
15b:
  index: ['a 1 ; Depends: b | c (>= 2) | d (>= 2)', b 1, c 1, c 2, d 1, d 2]
  installed: [c 1, d 1]
  command: apt-get install -y a
  answers: {all: ok a=1 c=2}
15c:
  index: ['a 1 ; Depends: b | c (>= 2) | d (>= 2)', b 1, c 1, 'c 2 ; Depends: no', d 1, 'd 2 ; Depends: no']
  installed: [c 1, d 1]
  command: apt-get install -y a
  answers: {all: ok a=1 b=1}
15d:
  index: ['a 1 ; Depends: b | v', b 1, p 1, 'p 2 ; Provides: v']
  installed: [p 1]
  command: apt-get install -y a
  answers: {all: ok a=1 p=2}
15e:
  index: ['a 1 ; Depends: r | s, b | x', 'r 1 ; Conflicts: x', s 1, b 1, x 1]
  installed: [x 1]
  command: apt-get install -y a
  answers: {all: ok a=1 s=1}
15f:
  index: ['a 1 ; Depends: v', v 1, q 1, 'q 2 ; Provides: v']
  installed: [q 1]
  command: apt-get install -y a
  answers: {all: ok a=1 q=2}
15g:
  index: ['a 1 ; Depends: b | c', b 1, c 1]
  command: apt-get install -y a
  answers: {all: ok a=1 b=1}
16a:
  index: ['a 1 ; Depends: b | c', 'b 1 ; Depends: y, no', y 1, 't 1 ; Suggests: y', c 1]
  installed: ['t 1 ; Suggests: y']
  command: apt-get install -y a
  answers: {all: ok a=1 c=1}
16b:
  index: ['a 1 ; Depends: b | c', 'b 1 ; Depends: y, x (>= 2)', y 1, 't 1 ; Suggests: y', c 1, x 1, x 2]
  installed: ['t 1 ; Suggests: y', x 1 ; hold]
  command: apt-get install -y a
  answers: {all: ok a=1 c=1 y=1}
16c:
  index: ['a 1 ; Depends: b | c', 'b 1 ; Depends: no', c 1]
  command: apt-get install -y a
  answers: {all: ok a=1 c=1}
16d:
  index: ['a 1 ; Depends: x (>= 2) | w, b | c', x 1, x 2, w 1, 'b 1 ; Depends: x (= 1)', c 1]
  installed: [x 1]
  command: apt-get install -y a
  answers: {all: ok a=1 c=1 x=2}
16e:
  index: ['a 1 ; Depends: b | c', 'b 1 ; Depends: y, x', x 1, y 1, 'c 1 ; Suggests: y']
  installed: [x 1]
  command: apt-get install -y a x-
  answers: {all: ok a=1 c=1 y=1 -x}
16f:
  index: ['a 1 ; Depends: b (= 1), c', b 1, b 2, c 1]
  command: apt-get install -y a
  answers: {all: fail}
16g:
  index: ['a 1 ; Depends: g | h', h 1, 'g 1 ; Depends: e, q (>= 2)', 'e 1 ; Conflicts: x', x 1, q 1, q 2]
  installed: [x 1]
  command: apt-get install -y a q=1
  answers: {all: ok a=1 h=1 q=1}
17a:
  index: ['a 1 ; Depends: b | c', 'b 1 ; Depends: x', 'x 1 ; Depends: no', c 1]
  command: apt-get install -y a
  answers: {all: ok a=1 c=1}
17b:
  index: ['a 1 ; Depends: b | c, d | e', 'b 1 ; Depends: y', 'y 1 ; Depends: no', c 1, 'd 1 ; Depends: b', e 1]
  command: apt-get install -y a
  answers: {all: ok a=1 c=1 e=1}
17c:
  index: ['a 1 ; Depends: b | c', 'b 1 ; Depends: d', 'd 1 ; Depends: b, y', 'y 1 ; Depends: no', 'c 1 ; Depends:
      d | e', e 1]
  command: apt-get install -y a
  answers: {all: ok a=1 c=1 e=1}
17d:
  index: ['a 1 ; Recommends: r, s', 'r 1 ; Depends: m', 'm 1 ; Depends: no', 's 1 ; Depends: r | n', n 1]
  command: apt-get install -y a
  answers: {all: ok a=1 n=1 s=1}
17e:
  index: ['a 1 ; Depends: b, c', 'b 1 ; Depends: x', 'x 1 ; Depends: no', 'c 1 ; Depends: m', m 1]
  command: apt-get install -y a
  answers: {all: fail}
17f:
  index: ['a 1 ; Depends: b | c', 'b 1 ; Depends: no', 'c 1 ; Depends: no']
  command: apt-get install -y a
  answers: {all: fail}
17g:
  index: ['a 1 ; Depends: b, c ; Recommends: r', 'b 1 ; Depends: no', c 1, r 1]
  command: apt-get install -y a
  answers: {all: fail}
18a:
  index: ['a 1 ; Depends: b | c', 'b 1 ; Depends: x (>= 2), y', x 1, x 2, 'y 1 ; Depends: no', c 1]
  installed: [x 1]
  command: apt-get install -y a
  answers: {all: ok a=1 c=1 x=2}
18b:
  index: ['a 1 ; Recommends: b', 'b 1 ; Depends: y, x', 'y 1 ; Conflicts: z', z 1, 'x 1 ; Depends: w', 'w 1 ; Depends:
      no']
  installed: [z 1]
  command: apt-get install -y a
  answers: {all: ok a=1 -z}
18c:
  index: ['a 1 ; Depends: b | c', 'b 1 ; Depends: y, x', 'x 1 ; Depends: z', 'z 1 ; Depends: no', 'c 1 ; Depends:
      w | y', y 1, w 1]
  command: apt-get install -y a
  answers: {all: ok a=1 c=1 y=1}
18d:
  index: ['a 1 ; Depends: b | c', 'b 1 ; Conflicts: x ; Depends: y', x 1, 'y 1 ; Depends: no', c 1]
  installed: [x 1]
  command: apt-get install -y a
  answers: {all: ok a=1 c=1}
18e:
  index: ['a 1 ; Depends: b | c', 'b 1 ; Depends: y, x', 'x 1 ; Depends: no', 'c 1 ; Depends: z', 'z 1 ; Recommends:
      w | y', w 1, y 1]
  command: apt-get install -y a
  answers: {all: ok a=1 c=1 y=1 z=1}
19a:
  index: ['a 1 ; Recommends: r', 'r 1 ; Depends: m | n', 'm 1 ; Conflicts: r', n 1]
  command: apt-get install -y a
  answers: {all: ok a=1 n=1 r=1}
19b:
  index: ['a 1 ; Recommends: b', 'b 1 ; Conflicts: a']
  command: apt-get install -y a
  answers: {all: ok a=1}
19c:
  index: ['a 1 ; Depends: b | c', 'b 1 ; Depends: x (>= 2)', c 1, 'x 1 ; Source: s', 'x 2 ; Source: s', 'y 1 ; Source:
      s', 'y 2 ; Source: s ; Depends: x (= 1)']
  installed: ['x 1 ; Source: s', 'y 1 ; Source: s']
  command: apt-get install -y a
  answers: {all: ok a=1 b=1 x=2}
