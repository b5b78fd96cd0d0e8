20a:
  index: ['a 1 ; Depends: v', 'p 1 ; Provides: v ; Priority: required', 'v 1 ; Priority: extra']
  command: apt-get install -y a
  answers: {all: ok a=1 v=1}
20b:
  index: ['a 1 ; Depends: v', v 1, 'p 1 ; Provides: v ; Essential: yes']
  command: apt-get install -y a
  answers: {all: ok a=1 v=1}
20c:
  index: ['a 1 ; Depends: v', 'p 1 ; Provides: v ; Priority: required', 'q 1 ; Provides: v ; Essential: yes ; Priority:
      extra']
  command: apt-get install -y a
  answers: {all: ok a=1 q=1}
20d:
  index: ['a 1 ; Depends: v', 'p 1 ; Provides: v ; Protected: yes', 'q 1 ; Provides: v ; Essential: yes']
  command: apt-get install -y a
  answers: {all: ok a=1 q=1}
20e:
  index: ['a 1 ; Depends: v', 'p 1 ; Provides: v ; Priority: required', 'q 1 ; Provides: v ; Protected: yes ; Priority:
      extra']
  command: apt-get install -y a
  answers: {all: ok a=1 q=1}
20f:
  index: ['a 1 ; Depends: v', 'p 1 ; Provides: v ; Important: yes', 'q 1 ; Provides: v ; Priority: required']
  command: apt-get install -y a
  answers: {all: ok a=1 p=1}
20g:
  index: ['a 1 ; Depends: v | c', 'p 1 ; Provides: v', 'c 1 ; Priority: required']
  command: apt-get install -y a
  answers: {all: ok a=1 p=1}
21a:
  index: ['a 1 ; Depends: v', 'p 1 ; Provides: v ; Priority: optional', 'q 1 ; Provides: v ; Priority: standard',
    'r 1 ; Provides: v ; Priority: extra']
  command: apt-get install -y a
  answers: {all: ok a=1 q=1}
21b:
  index: ['a 1 ; Depends: v', 'p 1 ; Provides: v', 'q 1 ; Provides: v ; Priority: required']
  command: apt-get install -y a
  answers: {all: ok a=1 p=1}
21c:
  index: ['a 1 ; Depends: v', 'p 1 ; Provides: v', 'q 1 ; Provides: v ; Priority: extra']
  command: apt-get install -y a
  answers: {all: ok a=1 p=1}
21d:
  index: ['a 1 ; Depends: v', 'p 1 ; Provides: v ; Priority: important', 'p 2 ; Provides: v ; Priority: optional',
    'q 1 ; Provides: v ; Priority: standard']
  command: apt-get install -y a
  answers: {all: ok a=1 q=1}
21e:
  index: ['a 1 ; Depends: v', 'p 1 ; Provides: v ; Priority: weird', 'q 1 ; Provides: v ; Priority: extra']
  command: apt-get install -y a
  answers: {all: ok a=1 q=1}
21f:
  index: ['a 1 ; Depends: v', p 1, 'p 2 ; Provides: v ; Priority: extra', q 1, 'q 2 ; Provides: v ; Priority: optional',
    'r 1 ; Provides: v']
  installed: [p 1, q 1]
  command: apt-get install -y a
  answers: {all: ok a=1 q=2}
21g:
  index: ['a 1 ; Depends: v', 'p 1 ; Provides: v', 'q 1 ; Provides: v', 'r 1 ; Provides: v']
  preferences: 'Package: q

    Pin: version 1

    Pin-Priority: 900

    '
  command: apt-get install -y a
  answers: {all: ok a=1 r=1}
22a:
  index: ['a 1 ; Depends: v', 'p 1 ; Provides: v', 'q 1 ; Provides: v']
  command: apt-get install -y a
  answers: {all: ok a=1 q=1}
22b:
  index: ['a 1 ; Depends: v', 'q 1 ; Provides: v', 'p 1 ; Provides: v']
  command: apt-get install -y a
  answers: {all: ok a=1 p=1}
22c:
  index: ['a 1 ; Depends: v', 'p 1 ; Provides: v ; Depends: no', 'q 1 ; Provides: v ; Depends: no', 'r 1 ; Provides:
      v', 's 1 ; Provides: v ; Depends: no']
  command: apt-get install -y a
  answers: {all: ok a=1 r=1}
22d:
  index: ['a 1 ; Recommends: v', 'p 1 ; Provides: v', 'q 1 ; Provides: v']
  command: apt-get install -y a
  answers: {all: ok a=1 q=1}
22e:
  index: ['a 1 ; Depends: v', 'x 1 ; Conflicts: p', 'p 1 ; Provides: v', 'q 1 ; Provides: v']
  installed: ['x 1 ; Conflicts: p']
  command: apt-get install -y a
  answers: {all: ok a=1 q=1}
23a:
  index: ['a 1 ; Depends: v (>= 2)', 'p 1 ; Provides: v', 'q 1 ; Provides: v (= 2)', 'r 1 ; Provides: v (= 1)']
  command: apt-get install -y a
  answers: {all: ok a=1 q=1}
23b:
  index: ['a 1 ; Depends: v', 'p 1 ; Provides: v', p 2]
  command: apt-get install -y a
  answers: {all: fail}
23c:
  index: ['a 1 ; Conflicts: v (<< 2)', 'x 1 ; Provides: v']
  installed: ['x 1 ; Provides: v']
  command: apt-get install -y a
  answers: {all: ok a=1}
23d:
  index: ['a 1 ; Depends: v', 'p 1 ; Provides: v', 'q 1 ; Provides: v']
  backports: ['p 2 ; Provides: v ; Essential: yes']
  command: apt-get install -y a
  answers: {all: ok a=1 p=1}
