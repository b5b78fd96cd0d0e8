1a:
  index: ['a 1 ; Depends: v', 'p 1 ; Provides: v', 'q 1 ; Provides: v']
  command: apt-get install -y a
  answers: {all: ok a=1 q=1}
1b:
  index: ['a 1 ; Depends: v', 'q 1 ; Provides: v', 'p 1 ; Provides: v']
  command: apt-get install -y a
  answers: {all: ok a=1 p=1}
1c:
  index: ['a 1 ; Depends: v', 'z 1 ; Suggests: q', 'p 1 ; Provides: v', 'q 1 ; Provides: v']
  command: apt-get install -y a
  answers: {all: ok a=1 p=1}
1d:
  index: ['a 1 ; Depends: v', 'z 1 ; Suggests: p', 'q 1 ; Provides: v', 'p 1 ; Provides: v']
  command: apt-get install -y a
  answers: {all: ok a=1 q=1}
1e:
  index: ['a 1 ; Depends: v', 'z 1 ; Suggests: q, p, r', 'p 1 ; Provides: v', 'q 1 ; Provides: v', 'r 1 ; Provides:
      v']
  command: apt-get install -y a
  answers: {all: ok a=1 r=1}
1f:
  index: ['a 1 ; Depends: v', 'z 1 ; Source: q', 'p 1 ; Provides: v', 'q 1 ; Provides: v']
  command: apt-get install -y a
  answers: {all: ok a=1 q=1}
1g:
  index: ['a 1 ; Depends: v', 'q 1 ; Provides: v ; Depends: p', 'p 1 ; Provides: v']
  command: apt-get install -y a
  answers: {all: ok a=1 p=1}
2a:
  index: ['z 1 ; Suggests: q ; Depends: p', 'a 1 ; Depends: v', 'p 1 ; Provides: v', 'q 1 ; Provides: v']
  command: apt-get install -y a
  answers: {all: ok a=1 q=1}
2b:
  index: ['z 1 ; Recommends: p ; Conflicts: q', 'a 1 ; Depends: v', 'p 1 ; Provides: v', 'q 1 ; Provides: v']
  command: apt-get install -y a
  answers: {all: ok a=1 p=1}
2c:
  index: ['z 1 ; Recommends: p ; Breaks: q', 'a 1 ; Depends: v', 'p 1 ; Provides: v', 'q 1 ; Provides: v']
  command: apt-get install -y a
  answers: {all: ok a=1 p=1}
2d:
  index: ['z 1 ; Recommends: q ; Suggests: p', 'a 1 ; Depends: v', 'p 1 ; Provides: v', 'q 1 ; Provides: v']
  command: apt-get install -y a
  answers: {all: ok a=1 p=1}
2e:
  index: ['z 1 ; Replaces: p ; Suggests: q', 'a 1 ; Depends: v', 'p 1 ; Provides: v', 'q 1 ; Provides: v']
  command: apt-get install -y a
  answers: {all: ok a=1 p=1}
2f:
  index: ['z 1 ; Replaces: q ; Enhances: p', 'a 1 ; Depends: v', 'p 1 ; Provides: v', 'q 1 ; Provides: v']
  command: apt-get install -y a
  answers: {all: ok a=1 p=1}
2g:
  index: ['z 1 ; Provides: p ; Enhances: q', 'a 1 ; Depends: v', 'p 1 ; Provides: v', 'q 1 ; Provides: v']
  command: apt-get install -y a
  answers: {all: ok a=1 p=1}
2h:
  index: ['z 1 ; Conflicts: q ; Breaks: p', 'a 1 ; Depends: v', 'p 1 ; Provides: v', 'q 1 ; Provides: v']
  command: apt-get install -y a
  answers: {all: ok a=1 p=1}
2i:
  index: ['z 1 ; Depends: q ; Conflicts: p', 'a 1 ; Depends: v', 'p 1 ; Provides: v', 'q 1 ; Provides: v']
  command: apt-get install -y a
  answers: {all: ok a=1 p=1}
2j:
  index: ['z 1 ; Pre-Depends: q ; Depends: p', 'a 1 ; Depends: v', 'p 1 ; Provides: v', 'q 1 ; Provides: v']
  command: apt-get install -y a
  answers: {all: ok a=1 p=1}
3a:
  index: [a 1, z 1, 'a 2 ; Depends: b | c', 'z 2 ; Depends: c | b', b 1, c 1]
  installed: [a 1, z 1]
  command: apt-get dist-upgrade -y
  answers: {all: ok a=2 b=1 z=2}
3b:
  index: [z 1, a 1, 'a 2 ; Depends: b | c', 'z 2 ; Depends: c | b', b 1, c 1]
  installed: [z 1, a 1]
  command: apt-get dist-upgrade -y
  answers: {all: ok a=2 b=1 z=2}
3c:
  index: [b 1, ca 1, 'b 2 ; Depends: p | q', 'ca 2 ; Depends: q | p', p 1, q 1]
  installed: [b 1, ca 1]
  command: apt-get dist-upgrade -y
  answers: {all: ok b=2 ca=2 q=1}
4a:
  index: [a 1, z 1, 'a 2 ; Conflicts: z (>= 2)', 'z 2 ; Conflicts: a (>= 2)']
  installed: [a 1, z 1]
  command: apt-get dist-upgrade -y
  answers: {all: ok z=2}
4b:
  index: [z 1, a 1, 'a 2 ; Conflicts: z (>= 2)', 'z 2 ; Conflicts: a (>= 2)']
  installed: [z 1, a 1]
  command: apt-get dist-upgrade -y
  answers: {all: ok z=2}
4c:
  index: ['a 1 ; Conflicts: b', 'b 1 ; Conflicts: a']
  installed: ['a 1 ; Conflicts: b', 'b 1 ; Conflicts: a']
  command: apt-get install -y -f
  answers: {all: ok -a}
