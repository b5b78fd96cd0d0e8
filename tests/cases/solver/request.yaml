5a:
  index: ['a 1 ; Depends: b', b 1, b 2]
  command: apt-get install -y a
  answers: {all: ok a=1 b=2}
5b:
  index: ['a 1 ; Depends: b (= 1)', b 1, b 2]
  command: apt-get install -y a
  answers: {all: fail}
5c:
  index: ['a 1 ; Depends: b (= 1)', b 1, b 2]
  installed: [b 1]
  command: apt-get install -y a
  answers: {all: ok a=1}
5d:
  index: ['a 1 ; Depends: b (= 1)', b 1, b 2]
  preferences: 'Package: b

    Pin: version 1

    Pin-Priority: 900

    '
  command: apt-get install -y a
  answers: {all: ok a=1 b=1}
5e:
  index: ['a 1 ; Depends: b (= 1)', b 1, b 2]
  command: apt-get install -y a b=1
  answers: {all: ok a=1 b=1}
5f:
  index: ['a 1 ; Depends: x (= 1)', x 2, x 1]
  installed: [x 2]
  preferences: 'Package: x

    Pin: version 1

    Pin-Priority: 1001

    '
  command: apt-get install -y a --allow-downgrades
  answers: {all: ok a=1 x=1}
5g:
  index: ['a 1 ; Depends: x (= 1)', x 2, x 1]
  installed: [x 2]
  command: apt-get install -y a --allow-downgrades
  answers: {all: fail}
6a:
  index: ['a 1 ; Depends: b | c', b 1, c 1]
  command: apt-get install -y a c
  answers: {all: ok a=1 c=1}
6b:
  index: ['a 1 ; Depends: b | c', b 1, c 1]
  command: apt-get install -y a b-
  answers: {all: ok a=1 c=1}
6c:
  index: ['a 1 ; Conflicts: x', x 1]
  installed: [x 1]
  command: apt-get install -y a x
  answers: {all: fail}
6d:
  index: ['a 1 ; Depends: x (>= 2)', x 1, x 2]
  installed: [x 1]
  command: apt-get install -y a x=1
  answers: {all: fail}
6e:
  index: ['a 1 ; Depends: z, b | c', 'z 1 ; Depends: c | b', b 1, c 1]
  command: apt-get install -y a z
  answers: {all: ok a=1 b=1 z=1}
6f:
  index: ['a 1 ; Depends: b | c', b 1, c 1, 'z 1 ; Depends: c']
  command: apt-get install -y a z
  answers: {all: ok a=1 b=1 c=1 z=1}
7a:
  index: ['a 1 ; Depends: x (>= 2)', x 1, x 2]
  installed: [x 1]
  command: apt-get install -y a x --no-upgrade
  answers: {all: ok a=1 x=2}
7b:
  index: ['a 1 ; Conflicts: x', x 1, x 2]
  installed: [x 1]
  command: apt-get install -y a x --no-upgrade
  answers: {all: ok a=1 -x}
7c:
  index: ['a 1 ; Conflicts: x', x 1]
  installed: [x 1]
  command: apt-get install -y a x
  answers: {all: fail}
7d:
  index: [b 1]
  installed: [b 1, k 1]
  command: apt-get reinstall --no-upgrade k b
  answers: {all: ok}
7e:
  index: [b 1]
  installed: [b 1, k 1]
  command: apt-get reinstall k b
  answers: {all: fail}
7f:
  installed: [x 1]
  index: [x 1]
  auto: [x]
  command: apt-get reinstall -y --no-upgrade --auto-remove x
  answers: {all: ok -x}
7g:
  installed: [x 1]
  index: [x 1]
  auto: [x]
  command: apt-get install -y --no-upgrade --auto-remove x
  answers: {all: ok}
8a:
  index: ['a 1 ; Depends: b | c', 'z 1 ; Depends: c | b', b 1, c 1]
  command: apt-get install -y z a
  answers: {'2.2': ok a=1 b=1 z=1, '2.6': ok a=1 c=1 z=1, '3.0': ok a=1 c=1 z=1}
8b:
  index: ['a 1 ; Depends: b | c', 'z 1 ; Depends: c | b', b 1, c 1]
  command: apt-get install -y a z
  answers: {all: ok a=1 b=1 z=1}
8c:
  index: ['z 1 ; Depends: c | b', 'a 1 ; Depends: b | c', b 1, c 1]
  command: apt-get install -y a z
  answers: {'2.2': ok a=1 c=1 z=1, '2.6': ok a=1 b=1 z=1, '3.0': ok a=1 b=1 z=1}
8d:
  index: ['z 1 ; Suggests: a ; Depends: c | b', 'a 1 ; Depends: b | c', b 1, c 1]
  command: apt-get install -y z a
  answers: {all: ok a=1 c=1 z=1}
8e:
  index: ['y 1 ; Suggests: a', 'z 1 ; Depends: c | b', 'a 1 ; Depends: b | c', b 1, c 1]
  command: apt-get install -y a z
  answers: {all: ok a=1 b=1 z=1}
8f:
  index: [a 1, 'z 1 ; Depends: c | b', 'a 2 ; Depends: b | c', b 1, c 1]
  command: apt-get install -y a z
  answers: {all: ok a=2 b=1 z=1}
8g:
  index: ['d 1 ; Breaks: l (<< 2)', l 1, r 1, a 2, 'top 1 ; Recommends: s']
  backports: ['a 3 ; Depends: r | l (>= 1)', 's 3 ; Depends: d ; Breaks: d']
  installed: [l 1]
  command: apt-get install -y a=2 top a=3
  answers: {'2.2': ok a=3 r=1 top=1 -l, '2.6': ok a=3 top=1, '3.0': ok a=3 top=1}
9a:
  index: ['props 1 ; Depends: agent', 'agent 1 ; Depends: curses | pinentry', 'curses 1 ; Provides: pinentry', 'gnome3
      1 ; Provides: pinentry', 'docs 1 ; Depends: gnome3']
  command: apt-get install -y docs props
  answers: {'2.2': ok agent=1 curses=1 docs=1 gnome3=1 props=1, '2.6': ok agent=1 docs=1 gnome3=1 props=1, '3.0': ok
      agent=1 docs=1 gnome3=1 props=1}
9b:
  index: ['office 1 ; Recommends: en | dictionary', 'mail 1 ; Recommends: dictionary', 'en 1 ; Provides: dictionary',
    'vi 1 ; Provides: dictionary']
  command: apt-get install -y mail office
  answers: {'2.2': ok en=1 mail=1 office=1, '2.6': ok mail=1 office=1 vi=1, '3.0': ok mail=1 office=1 vi=1}
9c:
  index: ['office 1 ; Recommends: en | dictionary', 'mail 1 ; Recommends: dictionary', 'en 1 ; Provides: dictionary',
    'vi 1 ; Provides: dictionary']
  command: apt-get install -y office mail
  answers: {all: ok en=1 mail=1 office=1}
10a:
  index: [x 1, x 2, 'y 1 ; Depends: x (= 1)', 'y 2 ; Depends: x (= 2), n ; Recommends: m', n 1, m 1]
  installed: [x 1, 'y 1 ; Depends: x (= 1)']
  command: apt-get install -y x
  answers: {'2.2': ok n=1 x=2 y=2, '2.6': ok m=1 n=1 x=2 y=2, '3.0': ok m=1 n=1 x=2 y=2}
10b:
  index: ['a 1 ; Depends: x', x 1, 'z 1 ; Recommends: b', 'b 1 ; Conflicts: x']
  installed: [x 1]
  command: apt-get install -y a z
  answers: {all: ok a=1 z=1}
10c:
  index: ['x 1 ; Source: s', 'y 0 ; Source: s', 'y 1 ; Source: s']
  installed: ['x 1 ; Source: s', 'y 0 ; Source: s']
  command: apt-get install -y x
  answers: {'2.2': ok, '2.6': ok y=1, '3.0': ok y=1}
10d:
  index: ['a 1 ; Conflicts: x', x 1, 'y 1 ; Depends: x | w', w 1]
  installed: [x 1, 'y 1 ; Depends: x | w']
  command: apt-get install -y a y
  answers: {all: ok a=1 w=1 -x}
10e:
  index: ['a 1 ; Recommends: r', b 1, r 1]
  installed: ['a 1 ; Recommends: r']
  command: apt-get install -y a b
  answers: {all: ok b=1}
11a:
  index: ['a 1 ; Depends: b', b 1, n 1]
  installed: ['a 1 ; Depends: b']
  command: apt-get install -y n
  answers: {all: fail}
11b:
  index: ['a 1 ; Depends: b', b 1]
  installed: ['a 1 ; Depends: b']
  command: apt-get install -y b
  answers: {all: ok b=1}
11c:
  index: ['a 1 ; Depends: b', b 1, 'n 1 ; Depends: b']
  installed: ['a 1 ; Depends: b']
  command: apt-get install -y n
  answers: {all: fail}
11d:
  index: ['a 1 ; Depends: b', b 1, 'n 1 ; Depends: m', m 1]
  installed: ['a 1 ; Depends: b']
  command: apt-get install -y -f n
  answers: {all: fail}
11e:
  index: ['n 1 ; Depends: m', m 1]
  command: apt-get install -y -f n
  answers: {all: ok m=1 n=1}
11f:
  index: ['a 1 ; Depends: b', b 1]
  installed: ['a 1 ; Depends: b']
  command: apt-get upgrade -y
  answers: {all: fail}
11g:
  index: ['a 1 ; Depends: b', b 1]
  installed: ['a 1 ; Depends: b']
  command: apt-get remove -y a
  answers: {all: ok -a}
118a:
  index: ['p 1 ; Provides: v (= 7)', 'p 3 ; Provides: v (= 7)', 'p 2 ; Provides: v (= 7)']
  command: apt-get install -y v=7
  answers: {'2.2': fail, '2.6': ok p=2, '3.0': ok p=2}
118b:
  index: ['p 2 ; Provides: v (= 7)', 'p 3 ; Provides: v (= 7)']
  installed: ['p 1 ; Provides: v (= 7)']
  command: apt-get install -y v=7
  answers: {'2.2': fail, '2.6': ok, '3.0': ok}
118c:
  index: ['p 1 ; Provides: v (= 7)', 'q 3 ; Provides: v (= 7)']
  command: apt-get install -y v=7
  answers: {all: fail}
118d:
  index: ['p 1 ; Provides: v (= 7.1)']
  command: apt-get install -y v=7*
  answers: {all: fail}
118e:
  index: ['p 1 ; Provides: v', 'p 3 ; Provides: v', 'p 2 ; Provides: v']
  command: apt-get install -y v/index
  answers: {'2.2': fail, '2.6': ok p=2, '3.0': ok p=2}
118f:
  index: ['p 1 ; Provides: v']
  command: apt-get install -y v/*
  answers: {all: fail}
118g:
  index: ['p 1 ; Provides: v']
  command: apt-get install -y v/candidate
  answers: {all: ok p=1}
118h:
  index: ['p 1 ; Provides: v']
  command: apt-get install -y v/newest
  answers: {all: ok p=1}
121a:
  index: [lv 1, 'p 1 ; Multi-Arch: allowed ; Provides: lv']
  command: apt-get install -y lv*
  answers: {'2.2': ok lv=1, '2.6': ok lv=1, '3.0': ok lv=1 p=1}
121b:
  index: [lv 1, 'p 1 ; Multi-Arch: allowed ; Provides: lv']
  command: apt-get install -y ^l.$
  answers: {all: ok lv=1}
121c:
  index: [lv 1, 'p 1 ; Multi-Arch: foreign ; Provides: lv']
  command: apt-get install -y lv*
  answers: {all: ok lv=1}
121d:
  index: ['lv 1 ; Multi-Arch: allowed']
  command: apt-get install -y lv*=1
  answers: {all: ok lv=1}
121e:
  index: ['lv 1 ; Multi-Arch: allowed']
  command: apt-get install -y lv*=1*
  answers: {'2.2': ok lv=1, '2.6': ok lv=1, '3.0': fail}
121f:
  index: [lv 1, 'u 1 ; Depends: lv:any']
  command: apt-get install -y lv*=1
  answers: {'2.2': ok lv=1, '2.6': ok lv=1, '3.0': fail}
122a:
  index: [x 2]
  installed: [x 1]
  command: apt-get remove -y x+ x
  answers: {all: ok x=2}
122b:
  index: [x 1, xa 1]
  command: apt-get install -y x* x-
  answers: {all: fail}
122c:
  index: [x 1]
  command: apt-get install -y --allow-change-held-packages x x-
  answers: {all: ok x=1}
122d:
  index: [x 2]
  installed: [x 1]
  command: apt-get install -y --no-upgrade x- x
  answers: {all: ok -x}
123a:
  index: [x 1, x 2]
  command: apt-get install -y x=1* x=1 x
  answers: {all: ok x=1}
123b:
  index: [x 1, x 2]
  command: apt-get install -y x=1 x
  answers: {all: ok x=2}
