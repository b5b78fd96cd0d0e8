86a:
  index: ['a 1 ; Depends: x (>= 2) | b, b | c', x 1, x 2, b 1, c 1]
  installed: [x 1]
  command: apt-get install -y a --solver 3.0
  answers: {'3.0': ok a=1 b=1}
86b:
  index: ['a 1 ; Depends: x (>= 2) | b', x 1, x 2, b 1]
  installed: [x 1]
  command: apt-get install -y a --solver 3.0
  answers: {'3.0': ok a=1 x=2}
86c:
  index: [d 1, o 1, 'q 1 ; Conflicts: d', 'o 2 ; Depends: q']
  installed: [d 1, o 1]
  auto: [d, o]
  command: apt-get dist-upgrade -y --solver 3.0
  answers: {'3.0': ok o=2 q=1 -d}
86d:
  index: [o 1, d 1, 'q 1 ; Conflicts: o', 'd 2 ; Depends: q']
  installed: [o 1, d 1]
  auto: [o, d]
  command: apt-get dist-upgrade -y --solver 3.0
  answers: {'3.0': ok d=2 q=1 -o}
86e:
  index: ['pye66 1 ; Breaks: l33', 'liba80 2 ; Depends: pye66 ; Provides: virtual3', 'xg96 2 ; Breaks: pye66']
  installed: ['liba80 1 ; Provides: virtual3', xg96 1, l33 1, 'xs29 1 ; Recommends: virtual3']
  auto: [l33]
  command: apt-get dist-upgrade --solver 3.0 -y --no-remove
  answers: {'3.0': fail}
87a:
  index: [x 1, x 2, y 1, y 2, 'n 1 ; Depends: x (<< 2) | y']
  installed: [x 1, y 1, 'n 1 ; Depends: x (<< 2) | y']
  command: apt-get dist-upgrade -y --solver 3.0
  answers: {'3.0': ok x=2 y=2}
87b:
  index: [x 1, x 2, y 1, y 2, 'n 1 ; Depends: x (<< 2) | y (<< 2), y (>= 2) | x']
  installed: [x 1, y 1, 'n 1 ; Depends: x (<< 2) | y (<< 2), y (>= 2) | x']
  command: apt-get dist-upgrade -y --solver 3.0
  answers: {'3.0': ok y=2}
87c:
  index: ['b 1 ; Depends: c', c 1, k 1, c 2, 'e 1 ; Depends: k | c (= 2)']
  installed: ['b 1 ; Depends: c', c 1]
  command: apt-get install -y e --solver 3.0
  answers: {'3.0': ok c=2 e=1}
88a:
  index: [x 1, 'x 2 ; Recommends: no']
  installed: [x 1]
  command: apt-get upgrade -y --solver 3.0
  answers: {'3.0': ok}
88b:
  index: [x 1, 'x 2 ; Recommends: no']
  installed: [x 1]
  command: apt-get dist-upgrade -y --solver 3.0
  answers: {'3.0': ok x=2}
88c:
  index: ['x 1 ; Recommends: no', 'x 2 ; Recommends: no']
  installed: ['x 1 ; Recommends: no']
  command: apt-get upgrade -y --solver 3.0
  answers: {'3.0': ok x=2}
88d:
  index: ['x 1 ; Recommends: y (>= 1)', 'x 2 ; Recommends: y (>= 2)', y 1]
  installed: ['x 1 ; Recommends: y (>= 1)', y 1]
  command: apt-get upgrade -y --solver 3.0
  answers: {'3.0': ok x=2}
88e:
  index: ['x 1 ; Recommends: y', 'x 2 ; Recommends: y ; Conflicts: y', y 1]
  installed: ['x 1 ; Recommends: y', y 1]
  auto: [y]
  command: apt-get dist-upgrade -y --solver 3.0
  answers: {'3.0': ok}
