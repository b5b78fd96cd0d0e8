30a:
  index: ['a 1 ; Recommends: b ; Suggests: c', b 1, c 1]
  command: apt-get install -y a
  answers: {all: ok a=1 b=1}
30b:
  index: ['a 1 ; Recommends: b', 'b 1 ; Recommends: c', c 1]
  command: apt-get install -y a
  answers: {all: ok a=1 b=1 c=1}
30c:
  index: ['a 1 ; Recommends: b | c', 'b 1 ; Depends: no', c 1]
  command: apt-get install -y a
  answers: {all: ok a=1 c=1}
30d:
  index: ['a 1 ; Recommends: b', 'b 1 ; Depends: no']
  command: apt-get install -y a
  answers: {all: ok a=1}
30e:
  index: ['a 1 ; Recommends: b', 'b 1 ; Depends: x, y', x 1, 'y 1 ; Depends: no']
  command: apt-get install -y a
  answers: {all: ok a=1}
30f:
  index: ['a 1 ; Depends: b | c', 'b 1 ; Recommends: r', 'r 1 ; Depends: no', c 1]
  command: apt-get install -y a
  answers: {all: ok a=1 b=1}
30g:
  index: ['a 1 ; Recommends: b', 'b 1 ; Conflicts: x', x 1]
  installed: [x 1]
  command: apt-get install -y a
  answers: {all: ok a=1 b=1 -x}
30h:
  index: ['a 1 ; Recommends: b (>= 2)', b 1, b 2]
  installed: [b 1]
  command: apt-get install -y a
  answers: {all: ok a=1 b=2}
30i:
  index: ['a 1 ; Recommends: b', 'a 2 ; Recommends: b (>= 2)', b 1, b 2]
  installed: ['a 1 ; Recommends: b', b 1]
  command: apt-get install -y a --no-install-recommends
  answers: {all: ok a=2}
30j:
  index: ['a 1 ; Suggests: b ; Recommends: c | b', b 1, c 1]
  command: apt-get install -y a --install-suggests
  answers: {all: ok a=1 b=1 c=1}
31a:
  index: ['a 1 ; Recommends: b', 'a 2 ; Recommends: b', b 1]
  installed: ['a 1 ; Recommends: b']
  command: apt-get install -y a
  answers: {all: ok a=2}
31b:
  index: ['a 1 ; Recommends: b', 'a 2 ; Recommends: b, c', b 1, c 1]
  installed: ['a 1 ; Recommends: b']
  command: apt-get install -y a
  answers: {all: ok a=2 c=1}
31c:
  index: ['a 1 ; Recommends: b', b 1]
  installed: ['a 1 ; Recommends: b']
  command: apt-get install -y a
  answers: {all: ok}
31d:
  index: ['a 1 ; Recommends: b', 'a 2 ; Recommends: b | c', b 1, c 1]
  installed: ['a 1 ; Recommends: b']
  command: apt-get install -y a
  answers: {all: ok a=2}
31e:
  index: ['a 1 ; Recommends: b | c', 'a 2 ; Recommends: c', b 1, c 1]
  installed: ['a 1 ; Recommends: b | c']
  command: apt-get install -y a
  answers: {all: ok a=2}
31f:
  index: ['a 1 ; Recommends: b', 'a 2 ; Recommends: c | b', b 1, c 1]
  installed: ['a 1 ; Recommends: b']
  command: apt-get install -y a
  answers: {all: ok a=2 c=1}
31g:
  index: ['a 1 ; Recommends: c', 'a 2 ; Recommends: b | c', b 1, c 1]
  installed: ['a 1 ; Recommends: c']
  command: apt-get install -y a
  answers: {all: ok a=2 b=1}
31h:
  index: ['a 1 ; Suggests: b', 'a 2 ; Recommends: b', b 1]
  installed: ['a 1 ; Suggests: b']
  command: apt-get install -y a
  answers: {all: ok a=2 b=1}
31i:
  index: ['a 1 ; Conflicts: b', 'a 2 ; Recommends: b', b 1]
  installed: ['a 1 ; Conflicts: b']
  command: apt-get install -y a
  answers: {all: ok a=2 b=1}
31j:
  index: ['a 1 ; Depends: x', 'x 1 ; Recommends: b', b 1]
  installed: ['x 1 ; Recommends: b']
  command: apt-get install -y a
  answers: {all: ok a=1}
32a:
  index: ['a 1 ; Recommends: b', 'a 2 ; Recommends: b (>= 2)', b 1, b 2]
  installed: ['a 1 ; Recommends: b', b 1]
  command: apt-get install -y a
  answers: {all: ok a=2 b=2}
32b:
  index: ['a 1 ; Recommends: b (>= 2)', 'a 2 ; Recommends: b (>= 2)', b 1, b 2]
  installed: ['a 1 ; Recommends: b (>= 2)', b 1]
  command: apt-get install -y a
  answers: {all: ok a=2}
32c:
  index: ['a 1 ; Recommends: b | c', 'a 2 ; Recommends: c', b 1, c 1]
  installed: ['a 1 ; Recommends: b | c', b 1]
  command: apt-get install -y a
  answers: {all: ok a=2 c=1}
32d:
  index: ['a 1 ; Recommends: b | c', 'a 2 ; Recommends: c | d', b 1, c 1, d 1]
  installed: ['a 1 ; Recommends: b | c', b 1]
  command: apt-get install -y a
  answers: {all: ok a=2 c=1}
32e:
  index: ['a 1 ; Recommends: b | c', 'a 2 ; Recommends: b (>= 2) | c (>= 2)', c 1, b 2, c 2]
  installed: ['a 1 ; Recommends: b | c', c 1]
  command: apt-get install -y a
  answers: {all: ok a=2 c=2}
32f:
  index: ['a 1 ; Recommends: b, c', 'a 2 ; Recommends: b | c (>= 2)', b 1, c 1, c 2]
  installed: ['a 1 ; Recommends: b, c', c 1]
  command: apt-get install -y a
  answers: {all: ok a=2}
32g:
  index: ['a 1 ; Recommends: b, c', 'a 2 ; Recommends: c (>= 2) | b', b 1, c 1, c 2]
  installed: ['a 1 ; Recommends: b, c', c 1]
  command: apt-get install -y a
  answers: {all: ok a=2 c=2}
32h:
  index: ['a 1 ; Recommends: b | c', 'a 2 ; Recommends: b (>= 2) | d', c 1, b 2, d 1]
  installed: ['a 1 ; Recommends: b | c', c 1]
  command: apt-get install -y a
  answers: {all: ok a=2 b=2}
