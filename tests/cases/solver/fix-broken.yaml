78a:
  index: ['a 1 ; Depends: b', b 1]
  installed: ['a 1 ; Depends: b']
  command: apt-get install -y -f
  answers: {all: ok b=1}
78b:
  index: ['a 1 ; Depends: b | c', 'b 1 ; Depends: no', 'c 1 ; Recommends: m', m 1]
  installed: ['a 1 ; Depends: b | c']
  command: apt-get install -y -f
  answers: {all: ok c=1 m=1}
78c:
  index: ['a 1 ; Depends: b ; Recommends: r', b 1, r 1]
  installed: ['a 1 ; Depends: b ; Recommends: r']
  command: apt-get install -y -f
  answers: {all: ok b=1}
78d:
  index: ['a 1 ; Depends: b', 'a 2 ; Depends: c', b 1, c 1]
  installed: ['a 1 ; Depends: b']
  command: apt-get install -y -f
  answers: {all: ok a=2 c=1}
78e:
  index: ['a 1 ; Depends: no']
  installed: ['a 1 ; Depends: no']
  command: apt-get install -y -f
  answers: {all: ok -a}
78f:
  index: ['a 1 ; Conflicts: b', 'b 1 ; Priority: required']
  installed: ['a 1 ; Conflicts: b', 'b 1 ; Priority: required']
  command: apt-get install -y -f
  answers: {all: ok -b}
78g:
  index: ['a 1 ; Conflicts: b', 'b 1 ; Conflicts: a']
  installed: ['a 1 ; Conflicts: b', 'b 1 ; Conflicts: a']
  command: apt-get install -y -f
  answers: {all: ok -a}
78h:
  index: [b 1]
  installed: ['a 1 ; Depends: b']
  command: apt-get install -y -f
  answers: {all: ok b=1}
78i:
  index: ['a 1 ; Depends: b', b 1, z 1, z 2]
  installed: ['a 1 ; Depends: b', z 1]
  command: apt-get upgrade -y -f
  answers: {all: ok b=1 z=2}
79a:
  index: ['a 1 ; Depends: b', 'a 2 ; Depends: b', b 1]
  installed: ['a 1 ; Depends: b']
  command: apt-get install -y -f
  answers: {all: ok b=1}
79b:
  index: ['a 1 ; Depends: b', a 2, b 1]
  installed: ['a 1 ; Depends: b']
  command: apt-get install -y -f
  answers: {all: ok a=2}
79c:
  index: ['a 1 ; Depends: b (>= 2)', b 1, b 2, z 1, z 2]
  installed: ['a 1 ; Depends: b (>= 2)', b 1, z 1]
  command: apt-get install -y -f
  answers: {all: ok b=2}
79d:
  index: ['a 1 ; Depends: no', a 2]
  installed: ['a 1 ; Depends: no']
  command: apt-get install -y -f
  answers: {all: ok a=2}
