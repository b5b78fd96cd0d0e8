89a:
  index: ['a 1 ; Depends: x | n ; Recommends: b', x 1, n 1, 'b 1 ; Conflicts: n']
  installed: [x 1, n 1]
  command: apt-get install -y a x-
  answers: {all: ok a=1 -x}
89b:
  index: ['a 1 ; Depends: x | n ; Recommends: b', x 1, n 1, 'b 1 ; Conflicts: n']
  installed: [x 1, n 1]
  command: apt-get install -y a
  answers: {all: ok a=1 b=1 -n}
89c:
  index: ['a 1 ; Depends: b | c, x | z', x 1, 'b 1 ; Conflicts: x', c 1, z 1]
  installed: [z 1]
  command: apt-get install -y a z-
  answers: {'2.2': fail, '2.6': fail, '3.0': ok a=1 c=1 x=1 -z}
89d:
  index: ['a 1 ; Depends: b | c, x | z', x 1, 'b 1 ; Conflicts: x', c 1, z 1]
  command: apt-get install -y a
  answers: {all: ok a=1 b=1 z=1}
89e:
  index: ['a 1 ; Depends: x (>= 2) | w, x | no ; Recommends: r', x 1, x 2, w 1, 'r 1 ; Conflicts: x (>= 2) ; Depends:
      w']
  installed: [x 1]
  command: apt-get install -y a
  answers: {all: ok a=1 r=1 w=1}
89f:
  index: [m 1, o 1, s 1, t 1, 'f 1 ; Depends: s ; Breaks: s (<< 2)', 'g 1 ; Depends: o, t (>= 2), s', 's 2 ; Breaks:
      o', t 2, 'k 1 ; Depends: f, g | m']
  installed: [s 1, t 1]
  command: apt-get install -y k
  answers: {all: ok f=1 k=1 m=1 s=2 t=2}
90a:
  index: ['a 1 ; Depends: h ; Recommends: b', 'h 1 ; Depends: x', x 1, 'b 1 ; Conflicts: x']
  installed: ['h 1 ; Depends: x ; hold', x 1]
  command: apt-get install -y a
  answers: {all: ok a=1}
90b:
  index: ['a 1 ; Depends: h ; Recommends: b', 'h 1 ; Depends: x', h 2, x 1, 'b 1 ; Conflicts: x']
  installed: ['h 1 ; Depends: x ; hold', x 1]
  command: apt-get install -y a
  answers: {all: ok a=1}
91a:
  index: ['a 1 ; Recommends: r', 'r 1 ; Conflicts: x', 'x 1 ; Provides: v', 'y 1 ; Depends: v ; Priority: required',
    'w 1 ; Provides: v']
  installed: ['x 1 ; Provides: v', 'y 1 ; Depends: v ; Priority: required']
  command: apt-get install -y a
  answers: {all: ok a=1 r=1 -x -y}
91b:
  index: ['a 1 ; Recommends: r', 'r 1 ; Conflicts: x', 'w 1 ; Provides: v', 'x 1 ; Provides: v', 'y 1 ; Depends:
      v ; Priority: required']
  installed: ['x 1 ; Provides: v', 'y 1 ; Depends: v ; Priority: required']
  command: apt-get install -y a
  answers: {all: ok a=1}
92a:
  index: ['a 1 ; Depends: b, c', 'b 1 ; Depends: x | y', 'c 1 ; Depends: p | q', x 1, y 1, 'p 1 ; Conflicts: x',
    q 1]
  command: apt-get install -y a
  answers: {'2.2': fail, '2.6': fail, '3.0': ok a=1 b=1 c=1 q=1 x=1}
92b:
  index: ['a 1 ; Depends: b, c', 'b 1 ; Depends: x | y', 'c 1 ; Depends: p | q', x 1, y 1, 'p 1 ; Conflicts: x ;
      Priority: extra', q 1]
  command: apt-get install -y a
  answers: {all: ok a=1 b=1 c=1 q=1 x=1}
93a:
  index: [a 1, 'a 2 ; Depends: b (>= 2)', 'b 1 ; Conflicts: a (>= 2) ; Priority: extra', 'b 2 ; Breaks: a (>= 2)
      ; Priority: extra', 'y 1 ; Priority: extra', 'y 2 ; Depends: a (= 1) ; Priority: extra']
  installed: [a 1, 'b 1 ; Conflicts: a (>= 2) ; Priority: extra', 'y 1 ; Priority: extra']
  command: apt-get dist-upgrade -y
  answers: {all: ok y=2 -b}
93b:
  index: ['a 1 ; Depends: z (>= 2), x (>= 2) | c', z 1, z 2, 'x 1 ; Depends: z (= 1)', 'x 2 ; Depends: n', n 1,
    c 1, 'y 1 ; Conflicts: n ; Priority: required']
  installed: [z 1, 'x 1 ; Depends: z (= 1)', 'y 1 ; Conflicts: n ; Priority: required']
  command: apt-get install -y a
  answers: {all: ok a=1 c=1 z=2 -x}
94a:
  index: [a 1, 'a 2 ; Depends: n | m', n 1, m 1, 'y 1 ; Conflicts: n ; Priority: required']
  installed: [a 1, 'y 1 ; Conflicts: n ; Priority: required']
  command: apt-get dist-upgrade -y
  answers: {all: ok}
94b:
  index: ['a 1 ; Depends: x (>= 2) | c', x 1, 'x 2 ; Depends: n', n 1, c 1, 'y 1 ; Conflicts: n ; Priority: required']
  installed: [x 1, 'y 1 ; Conflicts: n ; Priority: required']
  command: apt-get install -y a
  answers: {all: ok a=1 c=1}
95a:
  index: ['a 1 ; Depends: b | c', 'b 1 ; Depends: y, x', 'x 1 ; Depends: no', c 1, y 1, 't 1 ; Recommends: y (>=
      2) | z', z 1, 'u 1 ; Recommends: no']
  installed: ['t 1 ; Recommends: y (>= 2) | z', z 1, 'u 1 ; Recommends: no']
  command: apt-get install -y a
  answers: {'2.2': ok a=1 c=1 y=1, '2.6': ok a=1 c=1 y=1, '3.0': ok a=1 c=1}
95b:
  index: ['a 1 ; Depends: b | c', 'b 1 ; Depends: y, x', 'x 1 ; Depends: no', c 1, y 1, 't 1 ; Recommends: y (>=
      2) | z', z 1]
  installed: ['t 1 ; Recommends: y (>= 2) | z', z 1]
  command: apt-get install -y a
  answers: {all: ok a=1 c=1}
95c:
  index: ['a 1 ; Depends: b | c', 'b 1 ; Depends: y, x', 'x 1 ; Depends: no', c 1, y 1, 't 1 ; Recommends: y (>=
      2)']
  installed: ['t 1 ; Recommends: y (>= 2)']
  command: apt-get install -y a --auto-remove
  answers: {all: ok a=1 c=1}
95d:
  index: [b 1, j 1, 'k 1 ; Depends: b | j', 'l 1 ; Recommends: m', 'm 1 ; Depends: g, j ; Breaks: g', g 1]
  installed: [b 1, 'k 1 ; Depends: b | j']
  auto: [k]
  command: apt-get install -y l
  answers: {all: ok j=1 l=1}
95e:
  index: ['b 1 ; Provides: v', 'j 1 ; Provides: v', 'k 1 ; Depends: v', 'l 1 ; Recommends: m', 'm 1 ; Depends: g,
      j ; Breaks: g', g 1]
  installed: ['b 1 ; Provides: v', 'k 1 ; Depends: v']
  auto: [k]
  command: apt-get install -y l
  answers: {'2.2': ok j=1 l=1, '2.6': ok j=1 l=1, '3.0': ok l=1}
96a:
  index: ['a 1 ; Recommends: b', 'b 1 ; Depends: p ; Recommends: x | n', 'p 1 ; Conflicts: x', x 1, n 1]
  installed: [x 1]
  command: apt-get install -y a
  answers: {all: ok a=1 b=1 p=1 -x}
96b:
  index: ['a 1 ; Depends: b', 'b 1 ; Depends: p ; Recommends: x | n', 'p 1 ; Conflicts: x', x 1, n 1]
  installed: [x 1]
  command: apt-get install -y a
  answers: {all: ok a=1 b=1 n=1 p=1 -x}
96c:
  index: ['a 1 ; Depends: b | c', 'b 1 ; Depends: n | x (= 1) ; Breaks: x (<< 2) ; Recommends: v | n', x 1, x 2,
    n 1, c 1, 'v 1 ; Depends: x (= 2)']
  installed: [x 1]
  command: apt-get install -y a
  answers: {all: ok a=1 b=1 n=1 v=1 x=2}
96d:
  index: ['p 1 ; Conflicts: a (>= 2) ; Breaks: a (<< 2)', a 2, 'top 1 ; Depends: a (>= 2) | z, p | q', q 1, z 1]
  installed: [a 1]
  command: apt-get install -y top
  answers: {'2.2': fail, '2.6': fail, '3.0': ok p=1 top=1 z=1 -a}
97a:
  index: [z 1, 'y 1 ; Depends: z', y 2, 'b 1 ; Depends: y (= 1)', 'b 2 ; Recommends: m ; Depends: n', n 1, m 1]
  installed: [z 1, 'y 1 ; Depends: z', 'b 1 ; Depends: y (= 1)']
  command: apt-get remove -y z
  answers: {all: ok b=2 n=1 y=2 -z}
97b:
  index: ['a 1 ; Provides: v ; Depends: q ; Priority: optional', 'f 1 ; Priority: standard ; Breaks: q (<< 2)',
    'o 1 ; Priority: optional ; Depends: f (<< 2)', 'q 1 ; Priority: optional', r 1, 'f 2 ; Priority: standard ;
      Breaks: q (<< 2)', 'l 1 ; Priority: standard ; Recommends: a', 'o 2 ; Priority: optional']
  installed: ['f 1 ; Priority: standard ; Breaks: q (<< 2)', 'o 1 ; Priority: optional ; Depends: f (<< 2)']
  command: apt-get install -y r l
  answers: {all: ok f=2 l=1 o=2 r=1}
98a:
  index: ['a 1 ; Recommends: p, q', 'p 1 ; Depends: n', 'n 1 ; Depends: no', 'q 1 ; Depends: y, p', y 1, 't 1 ;
      Suggests: y']
  installed: ['t 1 ; Suggests: y']
  command: apt-get install -y a
  answers: {all: ok a=1 y=1}
98b:
  index: ['a 1 ; Recommends: p, q', 'p 1 ; Depends: n', 'n 1 ; Depends: no', 'q 1 ; Depends: y, no', y 1, 't 1 ;
      Suggests: y']
  installed: ['t 1 ; Suggests: y']
  command: apt-get install -y a
  answers: {all: ok a=1}
98c:
  index: ['c 1 ; Breaks: l (<< 2)', l 1, 'l 2 ; Provides: v', 'o 1 ; Recommends: c ; Conflicts: v']
  installed: [l 1]
  command: apt-get install -y o
  answers: {'2.2': fail, '2.6': fail, '3.0': ok c=1 o=1 -l}
98d:
  index: ['c 1 ; Depends: r | y', r 1, c 2, 'g 1 ; Conflicts: r ; Breaks: c (>= 2)', 'e 1 ; Breaks: c (<< 2)', y
      1]
  installed: ['c 1 ; Depends: r | y', r 1]
  command: apt-get install -y g e
  answers: {all: ok e=1 g=1 -c -r}
98e:
  index: [d 1, 'i 1 ; Depends: d', 'd 2 ; Depends: b', 'j 1 ; Depends: t', 'p 1 ; Breaks: d (<< 2) ; Priority: optional',
    't 1 ; Depends: i ; Recommends: p']
  installed: [d 1]
  command: apt-get install -y j
  answers: {all: ok i=1 j=1 t=1}
98f:
  index: ['a 1 ; Recommends: i', 'e 1 ; Depends: a (>= 2) | v', 'a 2 ; Depends: g', 'g 1 ; Depends: no', 'i 1 ;
      Provides: v ; Recommends: a ; Breaks: a (<< 2)']
  installed: ['a 1 ; Recommends: i']
  command: apt-get install -y e
  answers: {'2.2': fail, '2.6': fail, '3.0': ok e=1 i=1 -a}
98g:
  index: ['b95 1 ; Breaks: pyc56 (<< 2)', 'a99 2 ; Depends: pye18', 'pyc56 2 ; Depends: a99', 'pyd86 2 ; Depends:
      b95']
  installed: ['pyc56 1 ; Recommends: a99', pyd86 1]
  command: apt-get dist-upgrade -y
  answers: {all: ok b95=1 pyd86=2 -pyc56}
98h:
  index: ['b95 1 ; Breaks: pyc56 (<< 2)', 'a99 2 ; Depends: pye18', 'pyc56 2 ; Depends: a99', 'pyd86 2 ; Depends:
      b95']
  installed: [pyc56 1, pyd86 1]
  command: apt-get dist-upgrade -y
  answers: {'2.2': fail, '2.6': fail, '3.0': ok}
98i:
  index: ['p 1 ; Conflicts: a (>= 2) ; Breaks: a (<< 2)', a 2, 'top 1 ; Depends: a (>= 2) | z, p', z 1]
  installed: [a 1]
  command: apt-get install -y top
  answers: {'2.2': fail, '2.6': fail, '3.0': ok p=1 top=1 z=1 -a}
99a:
  index: ['c 1 ; Depends: q', 'q 1 ; Depends: c (= 1) | s (>= 2)', s 1, 'c 2 ; Depends: q']
  backports: [s 3]
  installed: ['c 1 ; Depends: q', 'q 1 ; Depends: c (= 1) | s (>= 2)']
  command: apt-get dist-upgrade -y
  answers: {'2.2': ok -c -q, '2.6': ok -c -q, '3.0': ok}
99b:
  index: [x 1, 'y 1 ; Depends: x | w', 'w 1 ; Depends: m', m 1, 'z 1 ; Conflicts: m', 't 1 ; Conflicts: m']
  installed: [x 1, 'y 1 ; Depends: x | w', 'z 1 ; Conflicts: m', 't 1 ; Conflicts: m']
  command: apt-get remove -y x
  answers: {all: ok -x -y}
99c:
  index: ['f 1 ; Depends: v ; Conflicts: v', 'n 1 ; Provides: v ; Depends: o | f | t', t 1, 'o 1 ; Depends: no']
  installed: ['n 1 ; Provides: v ; Depends: o | f | t', t 1]
  command: apt-get remove -y t
  answers: {all: ok -n -t}
100a:
  index: ['a 1 ; Depends: b ; Recommends: r', b 1, 'x 1 ; Conflicts: b', 'r 1 ; Conflicts: m', m 1]
  installed: ['x 1 ; Conflicts: b', m 1]
  command: apt-get install -y a
  answers: {'2.2': fail, '2.6': fail, '3.0': ok a=1 b=1 r=1 -m -x}
100b:
  index: ['a 1 ; Recommends: r', 'r 1 ; Conflicts: m', m 1]
  installed: [m 1]
  command: apt-get install -y a --solver 3.0
  answers: {'3.0': ok a=1}
100c:
  index: ['j 1 ; Depends: p | q', 'p 1 ; Conflicts: k', q 1, k 2]
  installed: [k 1]
  command: apt-get upgrade -y --with-new-pkgs j
  answers: {all: fail}
100d:
  index: ['j 1 ; Depends: p | q', 'p 1 ; Conflicts: k', q 1, k 2]
  installed: [k 1]
  command: apt-get upgrade -y --with-new-pkgs --solver 3.0 j
  answers: {'3.0': ok j=1 k=2 q=1}
100e:
  index: [b 1, 'i 2 ; Depends: b', 'j 2 ; Depends: g', g 3]
  installed: ['d 1 ; Breaks: b', i 1, j 1]
  command: apt-get upgrade -y --with-new-pkgs
  answers: {'2.2': fail, '2.6': fail, '3.0': ok g=3 j=2}
101a:
  index: ['a 1 ; Recommends: r', 'r 1 ; Conflicts: x', x 1, z 1, 'y 1 ; Depends: x, z', 't 1 ; Depends: y ; Priority:
      required', 'u 1 ; Depends: y ; Priority: required']
  installed: [x 1, z 1, 'y 1 ; Depends: x, z', 't 1 ; Depends: y ; Priority: required', 'u 1 ; Depends: y ; Priority:
      required']
  command: apt-get install -y a z-
  answers: {all: ok a=1 r=1 -t -u -x -y -z}
101b:
  index: ['a 1 ; Recommends: r', 'r 1 ; Conflicts: x', x 1, z 1, 'y 1 ; Depends: x', 't 1 ; Depends: y ; Priority:
      required', 'u 1 ; Depends: y ; Priority: required']
  installed: [x 1, z 1, 'y 1 ; Depends: x', 't 1 ; Depends: y ; Priority: required', 'u 1 ; Depends: y ; Priority:
      required']
  command: apt-get install -y a z-
  answers: {all: ok a=1 -z}
102a:
  index: ['x 1 ; Source: s', 'x 2 ; Source: s ; Breaks: y (<< 2)', 'y 1 ; Source: s', 'y 2 ; Source: s', 'u 1 ;
      Depends: y (= 1) | w', w 1]
  installed: ['x 1 ; Source: s', 'y 1 ; Source: s', 'u 1 ; Depends: y (= 1) | w']
  command: apt-get install -y x
  answers: {'2.2': ok x=2 y=2 -u, '2.6': ok x=2 y=2 -u, '3.0': ok w=1 x=2 y=2}
102b:
  index: [x 1, 'x 2 ; Breaks: y (<< 2)', y 1, y 2, 'u 1 ; Depends: y (= 1) | w', w 1]
  installed: [x 1, y 1, 'u 1 ; Depends: y (= 1) | w']
  command: apt-get install -y x
  answers: {'2.2': ok x=2 y=2 -u, '2.6': ok w=1 x=2 y=2, '3.0': ok w=1 x=2 y=2}
103a:
  index: ['j 1 ; Multi-Arch: foreign', 'a 1 ; Priority: optional', 'a 1 ; Architecture: i386 ; Priority: optional',
    'p 1 ; Architecture: i386 ; Multi-Arch: foreign ; Depends: a (>= 1) | j', 't 1 ; Depends: h | a (>= 1)', 'h
      1 ; Depends: no']
  foreign: [i386]
  command: apt-get install -y p:i386 t
  answers: {all: 'ok a=1 j=1 p:i386=1 t=1'}
103b:
  index: ['j 1 ; Multi-Arch: foreign', 'a 1 ; Priority: extra', 'a 1 ; Architecture: i386 ; Priority: optional',
    'p 1 ; Architecture: i386 ; Multi-Arch: foreign ; Depends: a (>= 1) | j', 't 1 ; Depends: h | a (>= 1)', 'h
      1 ; Depends: no']
  foreign: [i386]
  command: apt-get install -y p:i386 t
  answers: {'2.2': fail, '2.6': fail, '3.0': 'ok a=1 j=1 p:i386=1 t=1'}
104a:
  index: ['a 1 ; Recommends: p, q, s', 'p 1 ; Conflicts: x, y', 's 1 ; Conflicts: p', 'q 1 ; Depends: x', 'x 1 ;
      Depends: y | n ; Recommends: m', y 1, n 1, 'm 1 ; Depends: no']
  installed: ['x 1 ; Depends: y | n ; Recommends: m', y 1]
  command: apt-get install -y a
  answers: {all: ok a=1 n=1 q=1 s=1}
104b:
  index: ['a 1 ; Recommends: p, q, s', 'p 1 ; Conflicts: x, y', 's 1 ; Conflicts: p', 'q 1 ; Depends: x', 'x 1 ;
      Depends: y | n ; Recommends: m', 'x 2 ; Depends: y | n', y 1, n 1, 'm 1 ; Depends: no']
  installed: ['x 1 ; Depends: y | n ; Recommends: m', y 1]
  command: apt-get install -y a
  answers: {all: ok a=1 q=1 s=1 x=2}
104c:
  index: [c 1, 'd 1 ; Conflicts: c', 'h 1 ; Conflicts: t', 'n 1 ; Depends: l | o', 'o 1 ; Depends: c', 'l 1 ; Depends:
      h', t 1]
  installed: [c 1, 'h 1 ; Conflicts: t', 'n 1 ; Depends: l | o', 'o 1 ; Depends: c']
  command: apt-get install -y t d
  answers: {'2.2': fail, '2.6': fail, '3.0': ok d=1 t=1 -c -h -n -o}
105a:
  index: [n 1, 'p 1 ; Essential: yes ; Conflicts: n', 'p 2 ; Essential: yes ; Depends: n']
  installed: ['p 1 ; Essential: yes ; Conflicts: n']
  command: apt-get install -y p
  answers: {all: fail}
105b:
  index: [n 1, 'p 1 ; Conflicts: n', 'p 2 ; Depends: n']
  installed: ['p 1 ; Conflicts: n']
  command: apt-get install -y p
  answers: {all: ok n=1 p=2}
105c:
  index: ['n 1 ; Conflicts: p (<< 2)', 'p 1 ; Essential: yes', 'p 2 ; Essential: yes ; Depends: n']
  installed: ['p 1 ; Essential: yes']
  command: apt-get install -y p
  answers: {all: ok n=1 p=2}
105d:
  index: [n 1, 'p 1 ; Essential: yes ; Breaks: n', 'p 2 ; Essential: yes ; Depends: n']
  installed: ['p 1 ; Essential: yes ; Breaks: n']
  command: apt-get install -y p
  answers: {all: ok n=1 p=2}
105e:
  index: [n 1, 'p 1 ; Essential: yes ; Conflicts: n', 'p 2 ; Essential: yes ; Depends: n']
  installed: ['p 1 ; Essential: yes ; Conflicts: n']
  command: apt-get install -y p -oAPT::Force-LoopBreak=1
  answers: {all: ok n=1 p=2}
106a:
  index: ['d 1 ; Recommends: g', 'g 1 ; Architecture: i386 ; Depends: t', 't 1 ; Architecture: i386 ; Depends: u
      | o', 'u 1 ; Architecture: i386', 'o 1 ; Multi-Arch: foreign', 'e 1 ; Depends: o']
  foreign: [i386]
  command: apt-get install -y g:i386 e
  answers: {all: 'ok e=1 g:i386=1 o=1 t:i386=1 u:i386=1'}
106b:
  index: ['d 1 ; Architecture: i386 ; Recommends: g', 'e 1 ; Depends: o', 'g 1 ; Architecture: i386 ; Depends: t',
    't 1 ; Architecture: i386 ; Depends: u | o', 'u 1 ; Architecture: i386', 'o 1 ; Multi-Arch: foreign']
  foreign: [i386]
  command: apt-get install -y g:i386 e
  answers: {all: 'ok e=1 g:i386=1 o=1 t:i386=1 u:i386=1'}
106c:
  index: ['d 1 ; Recommends: g', 'e 1 ; Depends: o', 'g 1 ; Architecture: i386 ; Depends: t', 't 1 ; Architecture:
      i386 ; Depends: u | o', 'u 1 ; Architecture: i386', 'o 1 ; Multi-Arch: foreign']
  foreign: [i386]
  command: apt-get install -y g:i386 e
  answers: {'2.2': 'ok e=1 g:i386=1 o=1 t:i386=1', '2.6': 'ok e=1 g:i386=1 o=1 t:i386=1 u:i386=1', '3.0': 'ok e=1
      g:i386=1 o=1 t:i386=1 u:i386=1'}
106d:
  index: ['d 1 ; Conflicts: g', 'd 1 ; Architecture: i386 ; Conflicts: g', 'e 1 ; Depends: o', 'g 1 ; Architecture:
      i386 ; Depends: t', 't 1 ; Architecture: i386 ; Depends: u | o', 'u 1 ; Architecture: i386', 'o 1 ; Multi-Arch:
      foreign']
  foreign: [i386]
  command: apt-get install -y g:i386 e
  answers: {'2.2': 'ok e=1 g:i386=1 o=1 t:i386=1', '2.6': 'ok e=1 g:i386=1 o=1 t:i386=1 u:i386=1', '3.0': 'ok e=1
      g:i386=1 o=1 t:i386=1 u:i386=1'}
107a:
  index: [r 5]
  backports: ['n 1 ; Depends: r (<< 4)', r 3]
  command: apt-get install -y n/backports
  answers: {all: ok n=1 r=3}
107b:
  index: ['l 1 ; Depends: r (>= 2)', r 5]
  backports: ['n 1 ; Recommends: r (<< 4)', r 3]
  installed: [r 1]
  command: apt-get install -y n/backports l
  answers: {all: ok l=1 n=1 r=5}
107c:
  index: [r 5]
  backports: ['n 1 ; Depends: r', r 3]
  command: apt-get install -y n/backports
  answers: {all: ok n=1 r=5}
108a:
  index: ['m 1 ; Depends: q (= 1)', q 1, 'q 2 ; Recommends: y | m', y 1]
  installed: ['m 1 ; Depends: q (= 1)', q 1]
  command: apt-get install -y q
  answers: {'2.2': ok q=2 -m, '2.6': ok q=2 y=1 -m, '3.0': ok q=2 y=1 -m}
108b:
  index: ['t 1 ; Recommends: q (>= 2)', 'm 1 ; Depends: q (= 1)', q 1, 'q 2 ; Recommends: y | m', y 1]
  installed: ['m 1 ; Depends: q (= 1)', q 1]
  command: apt-get install -y t
  answers: {all: ok q=2 t=1 -m}
108c:
  index: ['z 1 ; Conflicts: k', 'k 1 ; Provides: v (= 2)', 'l 1 ; Depends: v (= 2) | g', 'g 2 ; Provides: v', 'l
      2 ; Depends: g (>= 2), v (= 2)', 'b 1 ; Provides: v']
  installed: ['k 1 ; Provides: v (= 2)', 'l 1 ; Depends: v (= 2) | g']
  command: apt-get install -y z
  answers: {all: ok z=1 -k -l}
109a:
  index: ['d 1 ; Conflicts: v', 'b 1 ; Provides: v ; Recommends: m', 'm 1 ; Depends: q', 'n 1 ; Recommends: d',
    'q 1 ; Provides: v']
  command: apt-get install -y b n
  answers: {all: ok b=1 m=1 n=1 q=1}
109b:
  index: ['d 1 ; Conflicts: q, b', 'b 1 ; Recommends: m', 'm 1 ; Depends: q', 'n 1 ; Recommends: d', q 1]
  command: apt-get install -y b n
  answers: {all: ok b=1 n=1}
109c:
  index: ['d 1 ; Provides: v ; Recommends: f (>= 2)', f 1, 'i 1 ; Depends: d', 'f 2 ; Provides: v', 't 1 ; Recommends:
      k', 'k 1 ; Conflicts: v']
  installed: [f 1]
  command: apt-get install -y i t
  answers: {all: ok d=1 i=1 t=1}
110a:
  index: ['l 1 ; Depends: c | d', 'c 1 ; Conflicts: a', d 1, a 1, a 2, 'r 1 ; Breaks: a (<< 2) ; Conflicts: c']
  installed: [a 1]
  command: apt-get install -y l r
  answers: {all: ok a=2 d=1 l=1 r=1}
110b:
  index: ['l 1 ; Depends: c | d', 'c 1 ; Conflicts: a', d 1, a 1, a 2, 'r 1 ; Breaks: a (<< 2) ; Conflicts: c',
    't 1 ; Recommends: r']
  installed: [a 1]
  command: apt-get install -y l t
  answers: {all: ok d=1 l=1 r=1 t=1 -a}
111a:
  index: [q 1, r 1, 'q 2 ; Breaks: r (<< 2)', 'r 2 ; Depends: no']
  installed: [q 1, r 1]
  command: apt-get dist-upgrade -y
  answers: {all: ok q=2 -r}
111b:
  index: ['b 1 ; Depends: s | n', c 1, 'n 1 ; Depends: s (= 2)', 's 1 ; Depends: c | y', 's 2 ; Depends: no', y
      1]
  installed: ['b 1 ; Depends: s | n', c 1, 's 1 ; Depends: c | y']
  command: apt-get remove -y c
  answers: {'2.2': ok -b -c -s, '2.6': ok -b -c -s, '3.0': ok y=1 -c}
111c:
  index: [b 1, 'b 2 ; Depends: no', 'n 1 ; Depends: b (>= 2) | f', 'f 1 ; Breaks: b (<< 2)']
  installed: [b 1]
  command: apt-get install -y n
  answers: {all: ok f=1 n=1 -b}
111d:
  index: ['a 1 ; Recommends: p, q', 'p 1 ; Depends: b (>= 2)', b 1, 'b 2 ; Depends: no', 'q 1 ; Depends: y, b (>=
      2)', y 1, 't 1 ; Suggests: y']
  installed: [b 1, 't 1 ; Suggests: y']
  command: apt-get install -y a
  answers: {all: ok a=1}
112a:
  index: ['l 1 ; Provides: v ; Depends: d', 'a 1 ; Depends: v', 'p 1 ; Depends: l', 'r 1 ; Provides: v ; Depends:
      p', 'd 1 ; Breaks: p']
  command: apt-get install -y a
  answers: {'2.2': fail, '2.6': fail, '3.0': ok a=1 d=1 l=1}
112b:
  index: ['l 1 ; Provides: v ; Depends: d', 'a 1 ; Depends: v', 'p 1 ; Depends: d', 'r 1 ; Provides: v ; Depends:
      p', 'd 1 ; Breaks: p']
  command: apt-get install -y a
  answers: {all: ok a=1 d=1 l=1}
113a:
  index: ['f 1 ; Recommends: i (= 1) | g', 'g 1 ; Conflicts: x', x 1, i 1, 'i 2 ; Conflicts: f', 't 1 ; Depends:
      i (>= 2) | y', y 1]
  installed: ['f 1 ; Recommends: i (= 1) | g', x 1, i 1]
  command: apt-get install -y t
  answers: {'2.2': ok i=2 t=1 -f, '2.6': ok i=2 t=1 -f -x, '3.0': ok i=2 t=1 -f}
113b:
  index: ['f 1 ; Recommends: i (= 1) | g', 'g 1 ; Conflicts: x', x 1, i 1, i 2, 't 1 ; Depends: i (>= 2) | y', y
      1]
  installed: ['f 1 ; Recommends: i (= 1) | g', x 1, i 1]
  command: apt-get install -y t
  answers: {'2.2': ok i=2 t=1, '2.6': ok g=1 i=2 t=1 -x, '3.0': ok g=1 i=2 t=1 -x}
113c:
  index: [m 1, 'g 1 ; Depends: m (>= 2)', 'f 1 ; Provides: v ; Depends: m (<< 2)', 'e 1 ; Conflicts: v', 'f 2 ;
      Provides: v ; Priority: required', m 2, 'h 1 ; Depends: e | y, g', y 1]
  installed: [m 1, 'f 1 ; Provides: v ; Depends: m (<< 2)']
  command: apt-get install -y h
  answers: {'2.2': ok e=1 g=1 h=1 m=2 -f, '2.6': ok f=2 g=1 h=1 m=2 y=1, '3.0': ok e=1 g=1 h=1 m=2 -f}
114a:
  index: ['e 1 ; Depends: p (>= 1)', p 1, p 2, 'p 2 ; Architecture: i386 ; Multi-Arch: foreign']
  installed: ['e 1 ; Depends: p (>= 1)', p 1]
  foreign: [i386]
  command: apt-get install -y p:i386
  scores: {'p:i386': 10000, p: 2, e: 1}
  answers: {all: 'ok p:i386=2 -p'}
114b:
  index: ['e 1 ; Depends: p (= 1)', p 1, p 2, 'p 2 ; Architecture: i386 ; Multi-Arch: foreign']
  installed: ['e 1 ; Depends: p (= 1)', p 1]
  foreign: [i386]
  command: apt-get install -y p:i386
  scores: {'p:i386': 9999, p: 2, e: 1}
  answers: {all: 'ok p:i386=2 -e -p'}
115a:
  index: ['pz 1 ; Depends: x | y', 'pa 1 ; Depends: y | x', x 1, y 1]
  command: apt-get install -y p*
  answers: {all: ok pa=1 pz=1 x=1}
115b:
  index: ['pa 1 ; Depends: y | x', 'pz 1 ; Depends: x | y', x 1, y 1]
  command: apt-get install -y p*
  answers: {all: ok pa=1 pz=1 y=1}
116a:
  index: ['g 1 ; Multi-Arch: same', 'g 2 ; Multi-Arch: same', 'g 1 ; Architecture: i386 ; Multi-Arch: same', 'r
      1 ; Architecture: i386 ; Depends: g | s', 's 1 ; Architecture: i386']
  installed: ['g 1 ; Multi-Arch: same']
  foreign: [i386]
  command: apt-get install -y r:i386 --solver 3.0
  answers: {'3.0': fail}
116b:
  index: ['g 1 ; Multi-Arch: same', 'g 2 ; Multi-Arch: same', 'g 1 ; Architecture: i386 ; Multi-Arch: same', 'r
      1 ; Architecture: i386 ; Depends: s | g', 's 1 ; Architecture: i386']
  installed: ['g 1 ; Multi-Arch: same']
  foreign: [i386]
  command: apt-get install -y r:i386 --solver 3.0
  answers: {'3.0': 'ok r:i386=1 s:i386=1'}
116c:
  index: ['g 1 ; Multi-Arch: same', 'g 2 ; Multi-Arch: same', 'g 1 ; Architecture: i386 ; Multi-Arch: same', 'r
      1 ; Architecture: i386 ; Depends: g | s', 's 1 ; Architecture: i386']
  installed: ['g 1 ; Multi-Arch: same']
  foreign: [i386]
  command: apt-get install -y r:i386
  answers: {all: 'ok r:i386=1 s:i386=1'}
117a:
  index: ['p 1 ; Conflicts: a, a (<< 2) ; Depends: bad', 'bad 1 ; Depends: nope', a 2, 'top 1 ; Depends: p | q',
    q 1]
  installed: [a 1]
  command: apt-get install -y top
  answers: {all: ok q=1 top=1}
117b:
  index: ['p 1 ; Conflicts: a (<< 2), a ; Depends: bad', 'bad 1 ; Depends: nope', a 2, 'top 1 ; Depends: p | q',
    q 1]
  installed: [a 1]
  command: apt-get install -y top
  answers: {all: ok a=2 q=1 top=1}
