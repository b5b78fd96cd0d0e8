# An application on each image of torch.yaml.
image: trainer
from: torch
pip: ["transformers>=4.46,<5"]
env:
  HF_HOME: /home/app/.cache/huggingface
user: {name: app, uid: 1000}
workdir: /app
entrypoint: [python]
tags: ["{{ tag }}", "{{ commit }}-{{ tag }}"]
tests:
  imports: python -c "import torch, transformers"
