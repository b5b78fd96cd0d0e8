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
