# What each PyTorch release asks of Python and, on ROCm, of AOTriton.
format: 1
date: 2026-12-25
axes:
  aotriton: {title: AOTriton, label: aotriton}
  torch_source: {title: PyTorch source, label: "", choices: upstream amd}
  torch_cuda: {title: CUDA of the wheels, label: cu}
  python_source: {title: Python source, choices: ubuntu deadsnakes uv}

rules:
  torch-2.0-python:
    when: {torch: ">=2.0,<=2.1"}
    require: {python: ">=3.8,<=3.11"}
    reason: it is built for no other Python
    source: cyyever/pytorch:RELEASE.md@c7bdc626
  torch-2.2-python:
    when: {torch: ">=2.2,<=2.3"}
    require: {python: ">=3.8,<=3.12"}
    reason: it is built for no other Python
    source: cyyever/pytorch:RELEASE.md@c7bdc626
  torch-2.2-stable-python:
    when: {torch: ">=2.2,<=2.3"}
    require: {python: "<=3.11"}
    severity: warning
    reason: its support for Python 3.12 is experimental
    source: cyyever/pytorch:RELEASE.md@c7bdc626
  torch-2.4-python:
    when: {torch: "2.4"}
    require: {python: ">=3.8,<=3.12"}
    reason: it is built for no other Python
    source: cyyever/pytorch:RELEASE.md@c7bdc626
  torch-2.5-python:
    when: {torch: "2.5"}
    require: {python: ">=3.9,<=3.13"}
    reason: it is built for no other Python
    source: cyyever/pytorch:RELEASE.md@c7bdc626
  torch-2.5-stable-python:
    when: {torch: "2.5"}
    require: {python: "<=3.12"}
    severity: warning
    reason: its support for Python 3.13 is experimental
    source: cyyever/pytorch:RELEASE.md@c7bdc626
  torch-2.6-python:
    when: {torch: ">=2.6,<=2.8"}
    require: {python: ">=3.9,<=3.13"}
    reason: it is built for no other Python
    source: cyyever/pytorch:RELEASE.md@c7bdc626
  torch-2.9-python:
    when: {torch: ">=2.9,<=2.12"}
    require: {python: ">=3.10,<=3.14"}
    reason: it is built for no other Python
    source: cyyever/pytorch:RELEASE.md@c7bdc626
  torch-2.13-python:
    when: {torch: ">=2.13,<=2.14"}
    require: {python: ">=3.10,<=3.15"}
    reason: it is built for no other Python
    source: cyyever/pytorch:RELEASE.md@c7bdc626

  torch-2.3-aotriton:
    when: {torch: "2.3", torch_source: "upstream"}
    require: {aotriton: "0.4b"}
    reason: AOTriton's interface changes between releases
    source: ROCm/aotriton:README.md@30ae9671
  torch-2.4-aotriton:
    when: {torch: "2.4", torch_source: "upstream"}
    require: {aotriton: "0.6b"}
    reason: AOTriton's interface changes between releases
    source: ROCm/aotriton:README.md@30ae9671
  torch-2.5-aotriton:
    when: {torch: "2.5", torch_source: "upstream"}
    require: {aotriton: "0.7b 0.8b"}
    reason: it uses aotriton::TensorView<0>, which came with 0.7b, and is written for these releases alone
    source: ROCm/aotriton:README.md@30ae9671; ROCm/aotriton:include/aotriton/util.h@9be04068
  torch-2.6-aotriton:
    when: {torch: "2.6", torch_source: "upstream"}
    require: {aotriton: "0.8b"}
    reason: AOTriton's interface changes between releases
    source: ROCm/aotriton:README.md@30ae9671
  torch-2.7-aotriton:
    when: {torch: "2.7", torch_source: "upstream"}
    require: {aotriton: "0.9.2b"}
    reason: AOTriton's interface changes between releases
    source: ROCm/aotriton:README.md@30ae9671
  torch-2.8-aotriton:
    when: {torch: "2.8", torch_source: "upstream"}
    require: {aotriton: "0.9b 0.10b"}
    reason: AOTriton's interface changes between releases
    source: ROCm/aotriton:README.md@30ae9671
  torch-2.9-aotriton:
    when: {torch: "2.9", torch_source: "upstream"}
    require: {aotriton: "0.10b 0.11b"}
    reason: AOTriton's interface changes between releases
    source: ROCm/aotriton:README.md@30ae9671

  amd-torch-tensorview:
    when: {torch: ">=2.4", torch_source: "amd"}
    require: {aotriton: ">=0.7b"}
    reason: AMD's fork uses aotriton::TensorView<0>, which came with 0.7b
    source: https://github.com/ROCm/pytorch/pull/1587; ROCm/aotriton:include/aotriton/util.h@9be04068
  amd-torch-2.3-aotriton:
    when: {torch: "2.3", torch_source: "amd"}
    require: {aotriton: "0.4b"}
    severity: warning
    reason: AMD's branch moves, and has been seen with no other
    source: ROCm/aotriton:README.md@30ae9671
  amd-torch-2.4-aotriton:
    when: {torch: "2.4", torch_source: "amd"}
    require: {aotriton: "0.7b 0.10b"}
    severity: warning
    reason: AMD's branch moves, and has been seen with no other
    source: ROCm/aotriton:README.md@30ae9671; ROCm/aotriton:README.md@6f8cbcac
  amd-torch-2.5-aotriton:
    when: {torch: "2.5", torch_source: "amd"}
    require: {aotriton: "0.9b"}
    severity: warning
    reason: AMD's branch moves, and has been seen with no other
    source: ROCm/aotriton:README.md@30ae9671
  amd-torch-2.6-aotriton:
    when: {torch: "2.6", torch_source: "amd"}
    require: {aotriton: "0.9b"}
    severity: warning
    reason: AMD's branch moves, and has been seen with no other
    source: ROCm/aotriton:README.md@30ae9671
  amd-torch-2.7-aotriton:
    when: {torch: "2.7", torch_source: "amd"}
    require: {aotriton: "0.9b"}
    severity: warning
    reason: AMD's branch moves, and has been seen with no other
    source: ROCm/aotriton:README.md@30ae9671
  amd-torch-2.8-aotriton:
    when: {torch: "2.8", torch_source: "amd"}
    require: {aotriton: "0.10b"}
    severity: warning
    reason: AMD's branch moves, and has been seen with no other
    source: ROCm/aotriton:README.md@30ae9671
  amd-torch-2.9-aotriton:
    when: {torch: "2.9", torch_source: "amd"}
    require: {aotriton: "0.11b"}
    severity: warning
    reason: AMD's branch moves, and has been seen with no other
    source: ROCm/aotriton:README.md@30ae9671
