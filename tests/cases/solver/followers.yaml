33a:
  index: ['x 1 ; Source: s', 'x 2 ; Source: s', 'y 1 ; Source: s', 'y 2 ; Source: s']
  installed: ['x 1 ; Source: s', 'y 1 ; Source: s']
  command: apt-get install -y x
  answers: {'2.2': ok x=2, '2.6': ok x=2 y=2, '3.0': ok x=2 y=2}
33b:
  index: ['a 1 ; Depends: x (>= 2)', 'x 1 ; Source: s', 'x 2 ; Source: s', 'y 1 ; Source: s', 'y 2 ; Source: s']
  installed: ['x 1 ; Source: s', 'y 1 ; Source: s']
  command: apt-get install -y a
  answers: {'2.2': ok a=1 x=2, '2.6': ok a=1 x=2 y=2, '3.0': ok a=1 x=2 y=2}
33c:
  index: ['x 1 ; Source: s', 'x 2 ; Source: s', 'y 1 ; Source: s', 'y 3 ; Source: s']
  installed: ['x 1 ; Source: s', 'y 1 ; Source: s']
  command: apt-get install -y x
  answers: {all: ok x=2}
33d:
  index: ['x 1 ; Source: s', 'x 2 ; Source: s', 'y 0 ; Source: s', 'y 2 ; Source: s']
  installed: ['x 1 ; Source: s', 'y 0 ; Source: s']
  command: apt-get install -y x
  answers: {'2.2': ok x=2, '2.6': ok x=2 y=2, '3.0': ok x=2 y=2}
33e:
  index: ['x 2 ; Source: s', 'y 1 ; Source: s', 'y 2 ; Source: s']
  installed: ['y 1 ; Source: s']
  command: apt-get install -y x
  answers: {'2.2': ok x=2, '2.6': ok x=2 y=2, '3.0': ok x=2 y=2}
33f:
  index: ['x 1 ; Source: s', 'x 2 ; Source: s', 'x 3 ; Source: s', 'y 1 ; Source: s', 'y 2 ; Source: s', 'y 3 ;
      Source: s']
  installed: ['x 1 ; Source: s', 'y 1 ; Source: s']
  command: apt-get install -y x=2
  answers: {all: ok x=2}
33g:
  index: [x 1, x 2, 'y 1 ; Source: x', 'y 2 ; Source: x']
  installed: [x 1, 'y 1 ; Source: x']
  command: apt-get install -y x
  answers: {'2.2': ok x=2, '2.6': ok x=2 y=2, '3.0': ok x=2 y=2}
33h:
  index: ['x 1 ; Source: s', 'y 0 ; Source: s', 'y 1 ; Source: s']
  installed: ['x 1 ; Source: s', 'y 0 ; Source: s']
  command: apt-get install -y x
  answers: {'2.2': ok, '2.6': ok y=1, '3.0': ok y=1}
33i:
  index: ['a 1 ; Depends: x', 'x 1 ; Source: s', 'y 0 ; Source: s', 'y 1 ; Source: s']
  installed: ['x 1 ; Source: s', 'y 0 ; Source: s']
  command: apt-get install -y a
  answers: {'2.2': ok a=1, '2.6': ok a=1 y=1, '3.0': ok a=1 y=1}
33j:
  index: ['x 1 ; Source: s', 'x 2 ; Source: s', 'y 1 ; Source: s', 'y 2 ; Source: s']
  installed: ['x 1 ; Source: s', 'y 1 ; Source: s ; hold']
  command: apt-get install -y x
  answers: {all: ok x=2}
33k:
  index: ['n 1 ; Depends: o', 'n 1 ; Architecture: i386', o 1, 't 1 ; Depends: n | a', 'a 1 ; Depends: o (>= 2)',
    'o 2 ; Architecture: i386 ; Multi-Arch: foreign ; Depends: n']
  installed: ['n 1 ; Depends: o', o 1, 't 1 ; Depends: n | a']
  foreign: [i386]
  command: apt-get remove -y o
  answers: {'2.2': ok -n -o -t, '2.6': ok -n -o -t, '3.0': 'ok a=1 n:i386=1 o:i386=2 -n -o'}
34a:
  index: ['x 1 ; Source: s', 'x 2 ; Source: s', 'y 1 ; Source: s', 'y 2 ; Source: s ; Depends: n ; Recommends: m',
    n 1, m 1]
  installed: ['x 1 ; Source: s', 'y 1 ; Source: s']
  command: apt-get install -y x
  answers: {'2.2': ok x=2, '2.6': ok m=1 n=1 x=2 y=2, '3.0': ok m=1 n=1 x=2 y=2}
34b:
  index: ['x 1 ; Source: s', 'x 2 ; Source: s', 'y 1 ; Source: s', 'y 2 ; Source: s ; Depends: no']
  installed: ['x 1 ; Source: s', 'y 1 ; Source: s']
  command: apt-get install -y x
  answers: {all: ok x=2}
34c:
  index: ['x 1 ; Source: s', 'x 2 ; Source: s', 'y 1 ; Source: s', 'y 2 ; Source: s ; Conflicts: z', z 1]
  installed: ['x 1 ; Source: s', 'y 1 ; Source: s', z 1]
  command: apt-get install -y x
  answers: {'2.2': ok x=2, '2.6': ok x=2 y=2 -z, '3.0': ok x=2 y=2 -z}
34d:
  index: ['x 1 ; Source: s', 'x 2 ; Source: s', 'y 1 ; Source: s', 'y 2 ; Source: s ; Depends: b | c', 'z 1 ; Source:
      s', 'z 2 ; Source: s ; Depends: c | b', b 1, c 1]
  installed: ['x 1 ; Source: s', 'y 1 ; Source: s', 'z 1 ; Source: s']
  command: apt-get install -y x
  answers: {'2.2': ok x=2, '2.6': ok b=1 x=2 y=2 z=2, '3.0': ok b=1 x=2 y=2 z=2}
34e:
  index: ['x 1 ; Source: s', 'x 2 ; Source: s', 'z 1 ; Source: s', 'z 2 ; Source: s ; Depends: c | b', 'y 1 ; Source:
      s', 'y 2 ; Source: s ; Depends: b | c', b 1, c 1]
  installed: ['x 1 ; Source: s', 'z 1 ; Source: s', 'y 1 ; Source: s']
  command: apt-get install -y x
  answers: {'2.2': ok x=2, '2.6': ok c=1 x=2 y=2 z=2, '3.0': ok c=1 x=2 y=2 z=2}
34f:
  index: ['a 1 ; Depends: b | c', 'b 1 ; Depends: x (>= 2)', c 1, 'x 1 ; Source: s', 'x 2 ; Source: s', 'y 1 ; Source:
      s', 'y 2 ; Source: s ; Depends: x (= 1)']
  installed: ['x 1 ; Source: s', 'y 1 ; Source: s']
  command: apt-get install -y a
  answers: {all: ok a=1 b=1 x=2}
34g:
  index: ['t 1 ; Depends: a', 'a 2 ; Source: s', x 1, 'x 2 ; Source: s ; Conflicts: a']
  installed: [x 1]
  command: apt-get install -y t
  answers: {'2.2': ok a=2 t=1, '2.6': fail, '3.0': ok a=2 t=1}
35a:
  index: [x 1, x 2, 'y 1 ; Depends: x (= 1)', 'y 2 ; Depends: x (= 2), n ; Recommends: m', n 1, m 1]
  installed: [x 1, 'y 1 ; Depends: x (= 1)']
  command: apt-get install -y x
  answers: {'2.2': ok n=1 x=2 y=2, '2.6': ok m=1 n=1 x=2 y=2, '3.0': ok m=1 n=1 x=2 y=2}
35b:
  index: [x 1, x 2, 'y 1 ; Depends: x (= 1) | w', w 1]
  installed: [x 1, 'y 1 ; Depends: x (= 1) | w']
  command: apt-get install -y x
  answers: {'2.2': ok x=2 -y, '2.6': ok w=1 x=2, '3.0': ok w=1 x=2}
35c:
  index: [x 1, x 2, 'y 1 ; Depends: x (= 1) | w', y 2, w 1]
  installed: [x 1, 'y 1 ; Depends: x (= 1) | w', w 1]
  command: apt-get install -y x
  answers: {'2.2': ok x=2, '2.6': ok x=2 y=2, '3.0': ok x=2 y=2}
35d:
  index: [x 1, x 2, 'y 1 ; Recommends: x (= 1)', 'y 2 ; Recommends: x (= 2)']
  installed: [x 1, 'y 1 ; Recommends: x (= 1)']
  command: apt-get install -y x
  answers: {'2.2': ok x=2, '2.6': ok x=2 y=2, '3.0': ok x=2 y=2}
35e:
  index: ['a 1 ; Depends: x (>= 2)', x 1, x 2, 'y 1 ; Recommends: x (= 1) | w', w 1]
  installed: [x 1, 'y 1 ; Recommends: x (= 1) | w']
  command: apt-get install -y a
  answers: {'2.2': ok a=1 x=2, '2.6': ok a=1 w=1 x=2, '3.0': ok a=1 w=1 x=2}
35f:
  index: [x 1, x 2, 'y 1 ; Suggests: x (= 1)', y 2]
  installed: [x 1, 'y 1 ; Suggests: x (= 1)']
  command: apt-get install -y x
  answers: {all: ok x=2}
35g:
  index: [x 1, x 2, 'y 1 ; Recommends: x (= 1)', y 2]
  installed: [x 1, 'y 1 ; Recommends: x (= 1)']
  command: apt-get install -y x --no-install-recommends
  answers: {all: ok x=2}
35h:
  index: [x 1, x 2, 'y 1 ; Breaks: x (>= 2)', 'y 2 ; Recommends: m', m 1]
  installed: [x 1, 'y 1 ; Breaks: x (>= 2)']
  command: apt-get install -y x
  answers: {all: ok x=2 y=2}
35i:
  index: ['x 1 ; Provides: v', x 2, 'y 1 ; Depends: v', 'y 2 ; Recommends: m', m 1]
  installed: ['x 1 ; Provides: v', 'y 1 ; Depends: v']
  command: apt-get install -y x
  answers: {all: ok x=2 y=2}
35j:
  index: [x 1, x 2, 'y 1 ; Depends: x (= 1)', 'y 2 ; Depends: x (= 1) | n', n 1]
  installed: [x 1, 'y 1 ; Depends: x (= 1)']
  command: apt-get install -y x y
  answers: {all: ok n=1 x=2 y=2}
35k:
  index: [x 1, x 2, 'y 1 ; Depends: x (= 1)', 'y 2 ; Depends: b | c', 'z 1 ; Depends: x (= 1)', 'z 2 ; Depends:
      c | b', b 1, c 1]
  installed: [x 1, 'y 1 ; Depends: x (= 1)', 'z 1 ; Depends: x (= 1)']
  command: apt-get install -y x
  answers: {all: ok b=1 x=2 y=2 z=2}
35l:
  index: [x 1, x 2, 'z 1 ; Depends: x (= 1)', 'z 2 ; Depends: c | b', 'y 1 ; Depends: x (= 1)', 'y 2 ; Depends:
      b | c', b 1, c 1]
  installed: [x 1, 'z 1 ; Depends: x (= 1)', 'y 1 ; Depends: x (= 1)']
  command: apt-get install -y x
  answers: {'2.2': ok b=1 x=2 y=2 z=2, '2.6': ok c=1 x=2 y=2 z=2, '3.0': ok c=1 x=2 y=2 z=2}
36a:
  index: [x 1, x 2, 'y 1 ; Depends: x (= 1)', 'y 2 ; Depends: no']
  installed: [x 1, 'y 1 ; Depends: x (= 1)']
  command: apt-get install -y x
  answers: {all: ok x=2 -y}
36b:
  index: ['a 1 ; Recommends: x (>= 2)', x 1, x 2, 'y 1 ; Depends: x (= 1) ; Priority: required']
  installed: [x 1, 'y 1 ; Depends: x (= 1) ; Priority: required']
  command: apt-get install -y a
  answers: {all: ok a=1 x=2 -y}
36c:
  index: ['a 1 ; Depends: x (>= 2)', x 1, x 2, 'y 1 ; Depends: x (= 1) | w', 'y 2 ; Depends: no', w 1]
  installed: [x 1, 'y 1 ; Depends: x (= 1) | w']
  command: apt-get install -y a
  answers: {all: ok a=1 x=2 -y}
36d:
  index: [x 1, x 2, 'y 1 ; Recommends: x (= 1)', 'y 2 ; Depends: no']
  installed: [x 1, 'y 1 ; Recommends: x (= 1)']
  command: apt-get install -y x
  answers: {'2.2': ok x=2, '2.6': ok x=2 -y, '3.0': ok x=2 -y}
36e:
  index: [x 1, x 2, 'y 1 ; Recommends: x (= 1)']
  installed: [x 1, 'y 1 ; Recommends: x (= 1)']
  command: apt-get install -y x
  answers: {all: ok x=2}
36f:
  index: ['a 1 ; Depends: x (>= 2) | c', c 1, x 1, x 2, 'y 1 ; Depends: x (= 1)']
  installed: [x 1, 'y 1 ; Depends: x (= 1) ; hold']
  command: apt-get install -y a
  answers: {'2.2': fail, '2.6': ok a=1 c=1, '3.0': ok a=1 c=1}
36g:
  index: ['a 1 ; Recommends: r', 'r 1 ; Depends: x (>= 2)', x 1, x 2, 'y 1 ; Depends: x (= 1) ; Essential: yes']
  installed: [x 1, 'y 1 ; Depends: x (= 1) ; Essential: yes']
  command: apt-get install -y a
  answers: {all: ok a=1}
36h:
  index: ['a 1 ; Recommends: x (>= 2)', x 1, x 2, 'y 1 ; Recommends: x (= 1)']
  installed: [x 1, 'y 1 ; Recommends: x (= 1) ; hold']
  command: apt-get install -y a
  answers: {'2.2': ok a=1 x=2, '2.6': ok a=1, '3.0': ok a=1}
36i:
  index: ['a 1 ; Depends: x (>= 2)', x 1, x 2, 'y 1 ; Recommends: x (= 1)']
  installed: [x 1, 'y 1 ; Recommends: x (= 1) ; hold']
  command: apt-get install -y a
  answers: {all: ok a=1 x=2}
