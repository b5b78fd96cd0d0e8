66a:
  index: ['a 1 ; Depends: b | c', 'b 1 ; Depends: y, x', 'x 1 ; Depends: no', 'c 1 ; Suggests: y', y 1]
  command: apt-get install -y a
  answers: {all: ok a=1 c=1 y=1}
66b:
  index: ['a 1 ; Depends: b | c', 'b 1 ; Depends: y, x', 'x 1 ; Depends: no', 'c 1 ; Recommends: y', y 1]
  command: apt-get install -y a --no-install-recommends
  answers: {all: ok a=1 c=1 y=1}
66c:
  index: ['a 1 ; Depends: b | c', 'b 1 ; Depends: y, x', 'x 1 ; Depends: no', c 1, y 1, 't 1 ; Suggests: y']
  installed: ['t 1 ; Suggests: y']
  command: apt-get install -y a
  answers: {all: ok a=1 c=1 y=1}
66d:
  index: ['a 1 ; Depends: b | c', 'b 1 ; Depends: y, x', 'x 1 ; Depends: no', c 1, y 1, 't 1 ; Suggests: y']
  installed: ['t 1 ; Suggests: y']
  auto: [t]
  command: apt-get install -y a
  answers: {all: ok a=1 c=1}
66e:
  index: ['a 1 ; Depends: b | c', 'b 1 ; Depends: y, x', 'x 1 ; Depends: no', c 1, 'y 1 ; Essential: yes']
  command: apt-get install -y a
  answers: {all: ok a=1 c=1 y=1}
66f:
  index: ['a 1 ; Depends: b | c', 'b 1 ; Depends: y, x', 'x 1 ; Depends: no', c 1, 'y 1 ; Protected: yes']
  command: apt-get install -y a
  answers: {all: ok a=1 c=1 y=1}
66g:
  index: ['a 1 ; Depends: b | c', 'b 1 ; Depends: y, x', 'x 1 ; Depends: no', c 1, 'y 1 ; Priority: required']
  command: apt-get install -y a
  answers: {all: ok a=1 c=1}
66h:
  index: ['a 1 ; Depends: b | c', 'b 1 ; Depends: y, x', 'x 1 ; Depends: no', 'c 1 ; Suggests: y (>= 2)', y 1]
  command: apt-get install -y a
  answers: {all: ok a=1 c=1}
66i:
  index: ['a 1 ; Depends: b | c', 'b 1 ; Depends: y, x', 'x 1 ; Depends: no', c 1, y 1, 't 1 ; Conflicts: y (<<
      1)']
  installed: ['t 1 ; Conflicts: y (<< 1)']
  command: apt-get install -y a
  answers: {all: ok a=1 c=1}
66j:
  index: ['t 1 ; Depends: p | q', p 1, q 1]
  installed: ['t 1 ; Depends: p | q', p 1, q 1]
  auto: [q]
  command: apt-get autoremove -y
  answers: {all: ok}
66k:
  index: ['t 1 ; Depends: v', 'p 1 ; Provides: v', 'q 1 ; Provides: v']
  installed: ['t 1 ; Depends: v', 'p 1 ; Provides: v', 'q 1 ; Provides: v']
  auto: [p, q]
  command: apt-get autoremove -y
  answers: {all: ok}
66l:
  index: ['t 1 ; Recommends: p (>= 2)', p 1]
  installed: ['t 1 ; Recommends: p (>= 2)', p 1]
  auto: [p]
  command: apt-get autoremove -y
  answers: {all: ok -p}
66m:
  index: ['t 1 ; Recommends: p (>= 1)', p 1]
  installed: ['t 1 ; Recommends: p (>= 1)', p 1]
  auto: [p]
  command: apt-get autoremove -y
  answers: {all: ok}
66n:
  index: ['t 1 ; Suggests: p', p 1, 'r 1 ; Priority: required', 'e 1 ; Essential: yes', 'k 1 ; Protected: yes']
  installed: ['t 1 ; Suggests: p', p 1, 'r 1 ; Priority: required', 'e 1 ; Essential: yes', 'k 1 ; Protected: yes']
  auto: [p, r, e, k]
  command: apt-get autoremove -y
  answers: {all: ok}
66o:
  index: ['h 1 ; Depends: d', d 1]
  installed: ['h 1 ; Depends: d ; hold', d 1]
  auto: [h, d]
  command: apt-get autoremove -y
  answers: {all: ok}
66p:
  index: ['h 1 ; Depends: d', d 1]
  installed: ['h 1 ; Depends: d', d 1]
  auto: [h, d]
  command: apt-get autoremove -y
  answers: {all: ok -d -h}
67a:
  index: ['a 1 ; Depends: b | c', 'b 1 ; Depends: y, x', 'x 1 ; Depends: no', 'c 1 ; Suggests: v', 'y 1 ; Provides:
      v', 'o 1 ; Provides: v']
  installed: ['o 1 ; Provides: v']
  command: apt-get install -y a
  answers: {'2.2': ok a=1 c=1 y=1, '2.6': ok a=1 c=1 y=1, '3.0': ok a=1 c=1}
67b:
  index: ['a 1 ; Depends: b | c', 'b 1 ; Depends: y, x', 'x 1 ; Depends: no', 'c 1 ; Suggests: v', 'y 1 ; Provides:
      v']
  command: apt-get install -y a
  answers: {all: ok a=1 c=1 y=1}
67c:
  index: ['a 1 ; Depends: b | c', 'b 1 ; Depends: y, x', 'x 1 ; Depends: no', 'c 1 ; Suggests: v', 'y 1 ; Provides:
      v', 'o 1 ; Provides: v']
  installed: ['o 1 ; Provides: v']
  auto: [o]
  command: apt-get install -y a
  answers: {'2.2': ok a=1 c=1 y=1, '2.6': ok a=1 c=1 y=1, '3.0': ok a=1 c=1}
67d:
  index: ['t 1 ; Depends: v', 'p 1 ; Provides: v', 'q 1 ; Provides: v']
  installed: ['t 1 ; Depends: v', 'p 1 ; Provides: v', 'q 1 ; Provides: v']
  auto: [q]
  command: apt-get autoremove -y
  answers: {all: ok}
67e:
  index: ['s 1 ; Provides: v', 'r 1 ; Depends: b | x', 'b 1 ; Depends: y, z', 'z 1 ; Depends: no', 'y 1 ; Provides:
      v (= 2)', 'x 1 ; Suggests: v (>= 1)']
  installed: ['s 1 ; Provides: v']
  command: apt-get install -y r
  answers: {all: ok r=1 x=1 y=1}
68a:
  index: ['a 1 ; Depends: b | c', 'b 1 ; Depends: y, x', 'x 1 ; Depends: no', c 1, y 1]
  command: apt-get install -y a
  answers: {all: ok a=1 c=1}
68b:
  index: ['a 1 ; Recommends: b', 'b 1 ; Depends: x, y', x 1, 'y 1 ; Depends: no']
  command: apt-get install -y a
  answers: {all: ok a=1}
68c:
  index: ['a 1 ; Recommends: r', 'r 1 ; Conflicts: x ; Depends: b | c', x 1, 'b 1 ; Depends: x', c 1]
  installed: [x 1]
  command: apt-get install -y a
  answers: {all: ok a=1}
68d:
  index: [a 1, 'a 2 ; Depends: n', n 1]
  installed: [a 1]
  auto: [a]
  command: apt-get dist-upgrade -y
  answers: {all: ok a=2 n=1}
68e:
  index: [a 1, 'a 2 ; Recommends: n', n 1]
  installed: [a 1]
  auto: [a]
  command: apt-get dist-upgrade -y
  answers: {all: ok a=2 n=1}
68f:
  index: [a 1, 'a 2 ; Depends: m ; Recommends: n', n 1, m 1]
  installed: [a 1]
  auto: [a]
  command: apt-get dist-upgrade -y
  answers: {all: ok a=2 m=1 n=1}
68g:
  index: [x 1, x 2, 'y 1 ; Depends: x (= 1)', 'y 2 ; Depends: x (= 2), n', n 1]
  installed: [x 1, 'y 1 ; Depends: x (= 1)']
  auto: [y]
  command: apt-get install -y x
  answers: {all: ok n=1 x=2 y=2}
68h:
  index: [x 1, x 2, 'y 1 ; Depends: x (= 1)', 'y 2 ; Depends: x (= 1) | n', n 1]
  installed: [x 1, 'y 1 ; Depends: x (= 1)']
  command: apt-get install -y x y
  answers: {all: ok n=1 x=2 y=2}
