80a:
  index: ['a 1 ; Architecture: i386 ; Depends: b', b 1, 'b 1 ; Architecture: i386']
  foreign: [i386]
  command: apt-get install -y a:i386
  answers: {all: 'ok a:i386=1 b:i386=1'}
80b:
  index: ['a 1 ; Architecture: i386 ; Depends: b', b 1]
  foreign: [i386]
  command: apt-get install -y a:i386
  answers: {all: fail}
80c:
  index: ['a 1 ; Architecture: i386 ; Depends: b', 'b 1 ; Architecture: all']
  foreign: [i386]
  command: apt-get install -y a:i386
  answers: {all: fail}
80d:
  index: ['a 1 ; Architecture: i386 ; Depends: b', 'b 1 ; Architecture: all ; Multi-Arch: foreign']
  foreign: [i386]
  command: apt-get install -y a:i386
  answers: {all: 'ok a:i386=1 b=1'}
80e:
  index: ['a 1 ; Depends: b', 'b 1 ; Architecture: i386 ; Multi-Arch: foreign']
  foreign: [i386]
  command: apt-get install -y a
  answers: {all: 'ok a=1 b:i386=1'}
80f:
  index: ['a 1 ; Architecture: i386 ; Depends: b:any', 'b 1 ; Multi-Arch: allowed', 'b 1 ; Architecture: i386 ;
      Multi-Arch: allowed']
  foreign: [i386]
  command: apt-get install -y a:i386
  answers: {all: 'ok a:i386=1 b=1'}
80g:
  index: ['a 1 ; Conflicts: x', 'x 1 ; Architecture: i386']
  installed: ['x 1 ; Architecture: i386']
  foreign: [i386]
  command: apt-get install -y a
  answers: {all: 'ok a=1 -x:i386'}
81a:
  index: ['a 1 ; Architecture: i386 ; Depends: b', 'b 1 ; Multi-Arch: foreign', 'b 1 ; Architecture: i386 ; Multi-Arch:
      foreign']
  foreign: [i386]
  command: apt-get install -y a:i386
  answers: {all: 'ok a:i386=1 b=1'}
81b:
  index: ['a 1 ; Architecture: i386 ; Depends: b', 'b 1 ; Multi-Arch: foreign ; Priority: extra', 'b 1 ; Architecture:
      i386 ; Multi-Arch: foreign ; Priority: required']
  foreign: [i386]
  command: apt-get install -y a:i386
  answers: {all: 'ok a:i386=1 b=1'}
81c:
  index: ['a 1 ; Architecture: i386 ; Depends: v', 'p 1 ; Multi-Arch: foreign ; Provides: v', 'q 1 ; Architecture:
      i386 ; Provides: v ; Priority: required']
  foreign: [i386]
  command: apt-get install -y a:i386
  answers: {all: 'ok a:i386=1 p=1'}
81d:
  index: ['a 1 ; Architecture: i386 ; Depends: v', 'p 1 ; Provides: v ; Multi-Arch: foreign', 'p 1 ; Architecture:
      i386 ; Provides: v ; Multi-Arch: foreign', 'q 1 ; Architecture: i386 ; Provides: v']
  foreign: [i386]
  command: apt-get install -y a:i386
  answers: {all: 'ok a:i386=1 p=1'}
81e:
  index: ['a 1 ; Architecture: i386 ; Depends: b', 'b 1 ; Architecture: i386', 'p 1 ; Provides: b ; Multi-Arch:
      foreign']
  foreign: [i386]
  command: apt-get install -y a:i386
  answers: {all: 'ok a:i386=1 b:i386=1'}
81f:
  index: ['a 1 ; Depends: v', 'p 1 ; Architecture: i386 ; Provides: v ; Multi-Arch: foreign ; Priority: required',
    'q 1 ; Provides: v ; Priority: extra']
  foreign: [i386]
  command: apt-get install -y a
  answers: {all: ok a=1 q=1}
81g:
  index: ['a 1 ; Architecture: i386 ; Depends: v', 'p 1 ; Multi-Arch: same ; Provides: v', 'p 1 ; Architecture:
      i386 ; Multi-Arch: same ; Provides: v', 'q 1 ; Architecture: i386 ; Provides: v ; Priority: required']
  installed: ['p 1 ; Multi-Arch: same ; Provides: v']
  foreign: [i386]
  command: apt-get install -y a:i386
  answers: {all: 'ok a:i386=1 p:i386=1'}
81h:
  index: ['a 1 ; Depends: b', 'b 1 ; Priority: extra', 'p 1 ; Architecture: i386', 'p 2 ; Architecture: i386 ; Provides:
      b ; Multi-Arch: foreign']
  installed: [dpkg 1, 'p 1 ; Architecture: i386']
  foreign: [i386]
  command: apt-get install -y a
  answers: {all: 'ok a=1 p:i386=2'}
82a:
  index: [b 1, 'b 1 ; Architecture: i386']
  installed: [b 1]
  foreign: [i386]
  command: apt-get install -y b:i386
  answers: {all: 'ok b:i386=1 -b'}
82b:
  index: ['a 1 ; Architecture: i386 ; Depends: b | c', b 1, 'b 1 ; Architecture: i386', 'c 1 ; Architecture: i386']
  installed: [b 1]
  foreign: [i386]
  command: apt-get install -y a:i386
  answers: {all: 'ok a:i386=1 b:i386=1 -b'}
82c:
  index: ['b 1 ; Multi-Arch: same', 'b 1 ; Architecture: i386 ; Multi-Arch: same']
  installed: ['b 1 ; Multi-Arch: same']
  foreign: [i386]
  command: apt-get install -y b:i386
  answers: {all: 'ok b:i386=1'}
82d:
  index: ['a 1 ; Architecture: i386 ; Provides: v ; Conflicts: v ; Multi-Arch: same', 'a 1 ; Provides: v ; Conflicts:
      v ; Multi-Arch: same']
  installed: ['a 1 ; Provides: v ; Conflicts: v ; Multi-Arch: same']
  foreign: [i386]
  command: apt-get install -y a:i386
  answers: {all: 'ok a:i386=1'}
83a:
  index: ['b 1 ; Multi-Arch: same', 'b 2 ; Multi-Arch: same', 'b 2 ; Architecture: i386 ; Multi-Arch: same']
  installed: ['b 1 ; Multi-Arch: same']
  foreign: [i386]
  command: apt-get install -y b:i386
  answers: {all: 'ok b=2 b:i386=2'}
83b:
  index: ['b 1 ; Multi-Arch: same', 'b 1 ; Architecture: i386 ; Multi-Arch: same', 'b 2 ; Multi-Arch: same', 'b
      2 ; Architecture: i386 ; Multi-Arch: same']
  installed: ['b 1 ; Multi-Arch: same', 'b 1 ; Architecture: i386 ; Multi-Arch: same']
  foreign: [i386]
  command: apt-get install -y b
  answers: {all: 'ok b=2 b:i386=2'}
83c:
  index: ['b 1 ; Multi-Arch: same', 'b 2 ; Architecture: i386 ; Multi-Arch: same']
  installed: ['b 1 ; Multi-Arch: same']
  foreign: [i386]
  command: apt-get install -y b:i386
  answers: {all: 'ok b:i386=2 -b'}
83d:
  index: ['b 1 ; Multi-Arch: same', 'b 1 ; Architecture: i386 ; Multi-Arch: same', 'b 2 ; Multi-Arch: same']
  installed: ['b 1 ; Multi-Arch: same', 'b 1 ; Architecture: i386 ; Multi-Arch: same']
  foreign: [i386]
  command: apt-get install -y b
  answers: {all: 'ok b=2 -b:i386'}
83e:
  index: ['b 1 ; Multi-Arch: same', 'b 2 ; Architecture: i386 ; Multi-Arch: same']
  foreign: [i386]
  command: apt-get install -y b b:i386
  answers: {all: fail}
83f:
  index: ['b 1 ; Multi-Arch: same', 'b 1 ; Architecture: i386 ; Multi-Arch: same', 'b 2 ; Multi-Arch: same']
  installed: ['b 1 ; Multi-Arch: same', 'b 1 ; Architecture: i386 ; Multi-Arch: same']
  foreign: [i386]
  command: apt-get upgrade -y
  answers: {all: ok}
83g:
  index: ['b 1 ; Multi-Arch: same', 'b 1 ; Architecture: i386 ; Multi-Arch: same', 'b 2 ; Multi-Arch: same']
  installed: ['b 1 ; Multi-Arch: same', 'b 1 ; Architecture: i386 ; Multi-Arch: same']
  foreign: [i386]
  command: apt-get dist-upgrade -y
  answers: {all: ok}
84a:
  index: ['a 1 ; Architecture: i386 ; Depends: b | c', 'b 1 ; Multi-Arch: same', 'b 2 ; Architecture: i386 ; Multi-Arch:
      same', 'c 1 ; Architecture: i386']
  installed: ['b 1 ; Multi-Arch: same']
  foreign: [i386]
  command: apt-get install -y a:i386
  answers: {all: 'ok a:i386=1 c:i386=1'}
84b:
  index: ['a 1 ; Architecture: i386 ; Depends: b', 'b 1 ; Multi-Arch: same', 'b 2 ; Architecture: i386 ; Multi-Arch:
      same']
  installed: ['b 1 ; Multi-Arch: same']
  foreign: [i386]
  command: apt-get install -y a:i386
  answers: {all: fail}
84c:
  index: ['a 1 ; Architecture: i386 ; Depends: b | c', 'b 1 ; Multi-Arch: same', 'b 2 ; Multi-Arch: same', 'b 2
      ; Architecture: i386 ; Multi-Arch: same', 'c 1 ; Architecture: i386']
  installed: ['b 1 ; Multi-Arch: same']
  foreign: [i386]
  command: apt-get install -y a:i386
  answers: {all: 'ok a:i386=1 b=2 b:i386=2'}
84d:
  index: ['a 1 ; Architecture: i386 ; Depends: b | c', 'b 1 ; Multi-Arch: same', 'b 2 ; Architecture: i386 ; Multi-Arch:
      same', 'c 1 ; Architecture: i386']
  foreign: [i386]
  command: apt-get install -y a:i386
  answers: {all: 'ok a:i386=1 b:i386=2'}
84e:
  index: ['b 1 ; Multi-Arch: same', 'b 2 ; Architecture: i386 ; Multi-Arch: same']
  installed: ['b 1 ; Multi-Arch: same']
  foreign: [i386]
  command: apt-get install -y b:i386
  answers: {all: 'ok b:i386=2 -b'}
85a:
  index: ['b 1 ; Multi-Arch: foreign', 'z 1 ; Architecture: i386']
  foreign: [i386]
  command: apt-get install -y b:i386
  answers: {all: fail}
85b:
  index: [b 1, 'b 1 ; Architecture: i386']
  installed: [b 1]
  foreign: [i386]
  command: apt-get install -y b:i386
  answers: {all: 'ok b:i386=1 -b'}
85c:
  index: ['b 1 ; Multi-Arch: foreign', 'z 1 ; Architecture: i386 ; Suggests: b']
  foreign: [i386]
  command: apt-get install -y b:i386
  answers: {all: ok b=1}
85d:
  index: ['b 1 ; Multi-Arch: foreign ; Provides: v', 'z 1 ; Architecture: i386']
  foreign: [i386]
  command: apt-get install -y v:i386
  answers: {all: fail}
