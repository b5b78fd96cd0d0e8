# ROCm releases. `recipe` rows are the tags in AMD's build script, which may not all have been pushed.
format: 1
date: 2026-12-25
releases: |
  stack, version, ubuntu, arch, images, contents, evidence, source
  rocm, 6.0.0, 20.04 22.04, amd64, runtime devel, rccl=2.18.3, recipe, Xetcore/ROCm:docs/compatibility/compatibility-matrix-historical-6.0.csv@2e32d1d3; ROCm/ROCm-docker:build_all.sh@c928bab
  rocm, 6.0.2, 20.04 22.04, amd64, , rccl=2.18.3, listing, Xetcore/ROCm:docs/compatibility/compatibility-matrix-historical-6.0.csv@2e32d1d3
  rocm, 6.1.0, 20.04 22.04, amd64, , rccl=2.18.6, listing, Xetcore/ROCm:docs/compatibility/compatibility-matrix-historical-6.0.csv@2e32d1d3
  rocm, 6.1.1, 20.04 22.04, amd64, runtime devel, rccl=2.18.6, recipe, Xetcore/ROCm:docs/compatibility/compatibility-matrix-historical-6.0.csv@2e32d1d3; ROCm/ROCm-docker:build_all.sh@1762a3f
  rocm, 6.1.2, 20.04 22.04, amd64, runtime devel, rccl=2.18.6, recipe, Xetcore/ROCm:docs/compatibility/compatibility-matrix-historical-6.0.csv@2e32d1d3; ROCm/ROCm-docker:build_all.sh@4f2241c
  rocm, 6.1.5, 20.04 22.04, amd64, , rccl=2.18.6, listing, Xetcore/ROCm:docs/compatibility/compatibility-matrix-historical-6.0.csv@2e32d1d3
  rocm, 6.2.0, 20.04 22.04 24.04, amd64, runtime devel, rccl=2.20.5, recipe, Xetcore/ROCm:docs/compatibility/compatibility-matrix-historical-6.0.csv@2e32d1d3; ROCm/ROCm-docker:build_all.sh@c0cbe1d
  rocm, 6.2.1, 22.04 24.04, amd64, , rccl=2.20.5, listing, Xetcore/ROCm:docs/compatibility/compatibility-matrix-historical-6.0.csv@2e32d1d3
  rocm, 6.2.2, 22.04 24.04, amd64, , rccl=2.20.5, listing, Xetcore/ROCm:docs/compatibility/compatibility-matrix-historical-6.0.csv@2e32d1d3
  rocm, 6.2.4, 22.04 24.04, amd64, , rccl=2.20.5, listing, Xetcore/ROCm:docs/compatibility/compatibility-matrix-historical-6.0.csv@2e32d1d3
  rocm, 6.3.0, 22.04 24.04, amd64, , rccl=2.21.5, listing, Xetcore/ROCm:docs/compatibility/compatibility-matrix-historical-6.0.csv@2e32d1d3
  rocm, 6.3.1, 20.04 22.04 24.04, amd64, runtime devel, rccl=2.21.5, recipe, Xetcore/ROCm:docs/compatibility/compatibility-matrix-historical-6.0.csv@2e32d1d3; ROCm/ROCm-docker:build_all.sh@8a42d8b
  rocm, 6.3.2, 22.04 24.04, amd64, , rccl=2.21.5, listing, Xetcore/ROCm:docs/compatibility/compatibility-matrix-historical-6.0.csv@2e32d1d3
  rocm, 6.3.3, 22.04 24.04, amd64, , rccl=2.21.5, listing, Xetcore/ROCm:docs/compatibility/compatibility-matrix-historical-6.0.csv@2e32d1d3
  rocm, 6.4.0, 20.04 22.04 24.04, amd64, runtime devel, rccl=2.22.3, recipe, Xetcore/ROCm:docs/compatibility/compatibility-matrix-historical-6.0.csv@2e32d1d3; ROCm/ROCm-docker:build_all.sh@91de208
  rocm, 6.4.1, 20.04 22.04 24.04, amd64, runtime devel, rccl=2.22.3, recipe, Xetcore/ROCm:docs/compatibility/compatibility-matrix-historical-6.0.csv@2e32d1d3; ROCm/ROCm-docker:build_all.sh@0ae7bc0
  rocm, 6.4.2, 24.04, amd64, runtime, rccl=2.22.3, weak, a public file of unknown origin
  rocm, 6.4.3, 22.04, amd64, devel, , weak, a public file of unknown origin
  rocm, 6.4.3, 24.04, amd64, runtime devel, , weak, a public file of unknown origin
  rocm, 6.4.4, 22.04, amd64, runtime, , weak, a public file of unknown origin
  rocm, 6.4.4, 24.04, amd64, devel, , weak, a public file of unknown origin
  rocm, 7.0.0, 22.04 24.04, amd64, runtime devel, rccl=2.26.6, weak, a public file of unknown origin
  rocm, 7.0.2, 22.04 24.04, amd64, runtime devel, rccl=2.26.6, weak, a public file of unknown origin
  rocm, 7.1.0, 22.04, amd64, runtime, rccl=2.27.7, weak, a public file of unknown origin
  rocm, 7.1.1, 22.04, amd64, runtime, rccl=2.27.7, weak, a public file of unknown origin
  rocm, 7.1.1, 24.04, amd64, devel, rccl=2.27.7, weak, a public file of unknown origin
  rocm, 7.2.0, 24.04, amd64, devel, rccl=2.27.7, weak, a public file of unknown origin
  rocm, 7.2.1, 22.04, amd64, runtime, rccl=2.27.7, weak, a public file of unknown origin
  rocm, 7.2.1, 24.04, amd64, devel, rccl=2.27.7, weak, a public file of unknown origin
  rocm, 7.2.2, 22.04, amd64, devel, rccl=2.27.7, weak, a public file of unknown origin
  rocm, 7.2.3, 22.04 24.04, amd64, devel, rccl=2.27.7, weak, a public file of unknown origin
  rocm, 7.2.4, 22.04 24.04, amd64, runtime devel, rccl=2.27.7, weak, a public file of unknown origin
  rocm, 7.14.0, 24.04, amd64, devel, , weak, a public file of unknown origin
  rocm, 10.0.0, 24.04 26.04, amd64, devel, , weak, a public file of unknown origin
  rocm, 10.1.0, 24.04 26.04, amd64, devel, rccl=2.30.7, weak, a public file of unknown origin; ROCm/rocm-systems:projects/rccl/CHANGELOG.md@0005e8e8
  rocm, 10.2.0, 24.04, amd64, devel, , weak, a public file of unknown origin
