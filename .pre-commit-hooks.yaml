- id: imagegen-check
  name: imagegen check
  description: Learn which image builds will fail. Without args, it checks matrices/*.yaml, or else every build that it finds.
  entry: imagegen check
  language: python
  pass_filenames: false
  files: (?i)(docker|container)file|^(matrices|\.github)/|matrix[^/]*\.(ya?ml|json)$|(bake|compose|imagegen)[^/]*\.(ya?ml|json)$|\.(sh|list|sources|txt|hcl|env|dockerignore)$|(pyproject\.toml|uv\.lock|Makefile)$

- id: imagegen-render
  name: imagegen render --check
  description: Fail when the rendered Dockerfiles are behind their matrix files.
  entry: imagegen render --check
  language: python
  pass_filenames: false
  files: ^(matrices|dockerfiles|images)/
