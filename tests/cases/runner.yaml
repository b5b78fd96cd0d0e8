# What real bash 5.2, jq 1.8, yq 4.53 and GNU make 4.3 print. tests/inputs/workflows/recorded.py records it.
files:
  matrix.yaml: |
    # Versions
    defaults: &defaults {os: ubuntu22.04, arch: [amd64, arm64]}
    python: [3.10, "3.12"]
    images:
      - {name: core, cuda: 12.4.1, <<: *defaults}
      - {name: slim-tools, cuda: "12.8", enabled: false}
    include: [{torch: 2.4.0}]
  versions.json: |
    {"cuda": ["12.9.1", "13.0.2"], "python": 3.10, "images": {"b": {"gpu": true}, "a": {"gpu": false}}, "note": "é"}
  names.txt: "core\nslim\n"
  ci/lib.jq: |
    # Helpers
    include "major" {search: "./"};
    def tagged($prefix): $prefix + major + env.SUFFIX;
  ci/major.jq: 'def major: split(".")[0];'
  images/a/Dockerfile: ""
  images/b/Dockerfile: ""
  images/b/README: ""
  common.mk: |
    REGISTRY ?= ghcr.io/acme
    define show
    @echo "$(1) is $($(1))"
    endef
  Makefile: |
    include common.mk
    -include absent.mk
    CUDAS := 12.6 13.0   # a comment
    NAME = $(REGISTRY)/app
    FLAGS += --one
    FLAGS += --two \
        --three
    COUNT != echo 3
    export SEEN = yes
    ifeq ($(KIND),gpu)
      BASE = cuda
    else ifdef KIND
      BASE = other
    else
      BASE = plain
    endif
    TARGETS = $(addprefix image-,$(CUDAS))
    .PHONY: all $(TARGETS)
    all: $(TARGETS)
    	@echo done $^
    $(TARGETS): image-%: prepare
    	@echo $(NAME):$(subst .,,$*) $(BASE) $(FLAGS)
    prepare: ; @echo prepare $(COUNT) $$SEEN
    push-%: EXTRA = --push
    push-%: inner
    	@echo $@ $* $(EXTRA) $(if $(filter 13%,$*),new,old) $(CUDAS:%=v%)
    inner:
    	@echo inner $(EXTRA) $(notdir $(patsubst %/,%,$(dir $(wildcard images/*/Dockerfile))))
    	-@false
    	$(call show,BASE)
    define rule
    made-$(1):
    	@echo made $(1) $$@ $$(shell cat names.txt)
    endef
    $(foreach each,a b,$(eval $(call rule,$(each))))
    loop:
    	@for v in $(CUDAS); do \
    	  $(MAKE) -s image-$$v || exit 1; \
    	done
    stops:
    	@false
    	@echo never
scripts:
  'jq -c ''{cuda: .cuda}'' versions.json': '{"cuda":["12.9.1","13.0.2"]}'
  jq . versions.json: "{\n  \"cuda\": [\n    \"12.9.1\",\n    \"13.0.2\"\n  ],\n  \"python\": 3.10,\n  \"images\": {\n    \"b\": {\n      \"gpu\": true\n    },\n    \"a\": {\n      \"gpu\": false\n    }\n\
    \  },\n  \"note\": \"é\"\n}"
  jq -S --tab .images versions.json: "{\n\t\"a\": {\n\t\t\"gpu\": false\n\t},\n\t\"b\": {\n\t\t\"gpu\": true\n\t}\n}"
  jq -r '.cuda[], .python, .note, .absent' versions.json: '12.9.1

    13.0.2

    3.10

    é

    null'
  jq -j '.cuda[]' versions.json: 12.9.113.0.2
  jq -e '.images.a.gpu' versions.json; echo $?; jq -e 'empty' versions.json; echo $?: 'false

    1

    4'
  'jq -nc --arg a ''x"y'' --argjson b ''[1]'' ''{$a, $b, all: $ARGS.named}''': '{"a":"x\"y","b":[1],"all":{"a":"x\"y","b":[1]}}'
  jq -nc '$ARGS.positional' --args a b: '["a","b"]'
  jq -Rsc 'split("\n") | map(select(length > 0))' names.txt: '["core","slim"]'
  jq -R . < names.txt | jq -sc .: '["core","slim"]'
  jq -Rnc '[inputs]' names.txt: '["core","slim"]'
  jq -nc --slurpfile v versions.json --rawfile n names.txt '[$v[0].cuda, $n]': '[["12.9.1","13.0.2"],"core\nslim\n"]'
  jq -r '.images | to_entries[] | "\(.key)=\(.value.gpu)"' versions.json: 'b=true

    a=false'
  jq -r '.cuda | @csv, @sh, join(" ")' versions.json: '"12.9.1","13.0.2"

    ''12.9.1'' ''13.0.2''

    12.9.1 13.0.2'
  SUFFIX=-x jq -c 'include "ci/lib"; .cuda | map(tagged("cu"))' versions.json: '["cu12-x","cu13-x"]'
  SUFFIX=-y jq -c -L ci 'import "lib" as lib; .cuda | map(lib::tagged("v"))' versions.json: '["v12-y","v13-y"]'
  jq -nc -L . 'import "versions" as $v; $v[0].cuda': '["12.9.1","13.0.2"]'
  'echo ''.cuda[0] # first'' > first.jq; jq -rf first.jq versions.json': 12.9.1
  'jq -c <<< ''{"a": [1, 2]}''': '{"a":[1,2]}'
  yq -o=json -I=0 .images matrix.yaml: '[{"name":"core","cuda":"12.4.1","os":"ubuntu22.04","arch":["amd64","arm64"]},{"name":"slim-tools","cuda":"12.8","enabled":false}]'
  yq e matrix.yaml --expression 'del(.include) | keys' -oj -I0: '["defaults","python","images"]'
  yq '.python[]' matrix.yaml: '3.10

    3.12'
  yq -o json '.python' matrix.yaml: "[\n  3.1,\n  \"3.12\"\n]"
  yq -r '.images[] | select(.enabled != false) | .name + ":" + .cuda' matrix.yaml: core:12.4.1
  cat matrix.yaml | yq '.images | length': '2'
  NAME=core yq '.images[] | select(.name == strenv(NAME)) | .os' matrix.yaml: ubuntu22.04
  'yq -o=json -I0 ''[.images[] | {"n": .name | upcase | sub("-", "_")}]'' matrix.yaml': '[{"n":"CORE"},{"n":"SLIM_TOOLS"}]'
  yq -oy '.cuda' versions.json: '- 12.9.1

    - 13.0.2'
  cp matrix.yaml m.yaml; yq -i '.python += ["3.13"]' m.yaml; yq '.python | join(",")' m.yaml: 3.10,3.12,3.13
  yq '.absent // "none"' matrix.yaml; yq -e .absent matrix.yaml > /dev/null; echo $?: 'none

    1'
  yq -oj -I0 <<< '[12.0, 3.10, 22.04, 100, "1.0"]': '[12,3.1,22.04,100,"1.0"]'
  echo 26.10.00a | awk 'BEGIN{FS=OFS="."} NF--': '26.10'
  echo 'v1.2.9 "x"' | awk -F. -v OFS=. '{$NF = "0"; $2++; n = gsub(/v/, "[&]", $1); print; print n}': '[v]1.3.0

    1'
  echo 'a = "x"' | awk '{sub("a", "b"); gsub(/"/, ""); print $1 $3}': bx
  yq -o=props .defaults matrix.yaml: 'os = ubuntu22.04

    arch.0 = amd64

    arch.1 = arm64'
  make -s: 'prepare 3 yes

    ghcr.io/acme/app:126 plain --one --two --three

    ghcr.io/acme/app:130 plain --one --two --three

    done image-12.6 image-13.0'
  make -s KIND=gpu REGISTRY=example.org image-13.0: 'prepare 3 yes

    example.org/app:130 cuda --one --two --three'
  KIND=x make -s -j 2 image-12.6: 'prepare 3 yes

    ghcr.io/acme/app:126 other --one --two --three'
  make -s push-13.0: 'inner --push a b

    BASE is plain

    push-13.0 13.0 --push new v12.6 v13.0'
  make -s made-b: made b made-b core slim
  make -s loop KIND=gpu: 'prepare 3 yes

    ghcr.io/acme/app:126 cuda --one --two --three

    prepare 3 yes

    ghcr.io/acme/app:130 cuda --one --two --three'
  make -s stops; echo $?: '2'
  cd images && make -s -C .. prepare: prepare 3 yes
  ls images; ls -d images/*/; ls -1 images/b: 'a

    b

    images/a/

    images/b/

    Dockerfile

    README'
  find images -name Dockerfile -printf '%h\n' | sort: 'images/a

    images/b'
  ? find . -mindepth 2 -type f \( -name 'Dockerfile*' -o -name '*.dockerfile' \) -not -path './app/*' | sort | xargs -n1 dirname
  : './images/a

    ./images/b'
  find images -maxdepth 1 -mindepth 1 -type d ! -name a -exec basename {} \;: b
  find images -iname dockerfile -print0 | sort -z | while IFS= read -r -d '' f; do echo "$f"; done: 'images/a/Dockerfile

    images/b/Dockerfile'
  printf 'v1.10.0\nv1.9.2\n1.2-rc1\n' | sort -V | tail -n1: v1.10.0
  printf 'b,2\na,10\n' | sort -t, -k2,2n: 'b,2

    a,10'
  printf 'a\nb\n' | paste -sd, -: a,b
  echo abc | base64 -w0; echo; echo YWJjCg== | base64 --decode: 'YWJjCg==

    abc'
  echo abc | sha256sum | cut -c1-12; md5sum names.txt: 'edeaaff3f177

    8da3073ecc645ef3f6a9ed56b23c4cbf  names.txt'
  A=1 B=2 envsubst <<< 'x$A ${B} $C'; A=1 B=2 envsubst '$A' <<< '$A $B': "x1 2 \n1 $B"
  printf '%q ' a 'b c' ''; v='a b'; echo "${v@Q}" "${v@U}": a b\ c '' 'a b' A B
  a=(); declare -A m=([x]=1); m[y]=2; for k in x y; do a+=("$k=${m[$k]}"); done; (IFS=,; echo "${a[*]}"): x=1,y=2
  shopt -s nullglob; for f in absent/*; do echo "$f"; done; echo end: end
  grep -A1 '^images' matrix.yaml | tail -1; grep -l core names.txt matrix.yaml; grep -n slim names.txt: '  - {name: core, cuda: 12.4.1, <<: *defaults}

    names.txt

    matrix.yaml

    2:slim'
  ? echo Ab.C | sed -E 's/(.)(.*)/\U\1\E-\L\2/'; printf '1.10\n1.9\n1.9~rc\n1.9a\n01.9\n' | sort -Vru; printf '10 b\n9 a\n9 c\n' | sort -nu; tac names.txt
  : 'A-b.c

    1.10

    1.9a

    1.9

    1.9~rc

    9 a

    10 b

    slim

    core'
