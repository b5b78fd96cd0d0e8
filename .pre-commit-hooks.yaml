- id: imagegen-check
  name: imagegen check
  description: Learn which image builds will fail in apt. Without args, it checks matrices/*.yaml.
  entry: imagegen check
  language: python
  pass_filenames: false
  files: (?i)(docker|container)file|^(matrices|\.github)/|matrix[^/]*\.(ya?ml|json)$|\.(sh|list|sources|txt)$

- id: imagegen-render
  name: imagegen render --check
  description: Fail when the rendered Dockerfiles are behind their matrix files.
  entry: imagegen render --check
  language: python
  pass_filenames: false
  files: ^(matrices|dockerfiles|images)/
