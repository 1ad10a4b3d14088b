# Gates merge requests with archatlas, and publishes the atlas on GitLab Pages. See docs/gitlab.md.

variables:
  # OWNER/archatlas and v0 stand for the repository that holds archatlas, and one of its tags.
  ARCHATLAS_PACKAGE: git+https://github.com/OWNER/archatlas.git#v0

# Every job reads commits, so what the jobs leave in the work tree is never analysed.
.archatlas:
  image: node:24
  variables:
    ARCHATLAS_CACHE_DIR: $CI_PROJECT_DIR/.archatlas-cache
  cache:
    key: archatlas
    paths: [.archatlas-cache]
  before_script:
    - scratch="$(mktemp -d)"
    - npm install --prefix "$scratch" --no-audit --no-fund "$ARCHATLAS_PACKAGE"
    - export PATH="$scratch/node_modules/.bin:$PATH"

architecture:
  extends: .archatlas
  rules:
    - if: $CI_PIPELINE_SOURCE == "merge_request_event"
  script:
    # Only a merged-results pipeline names the target's tip. HEAD is then a merge, which holds the target's commits too.
    - base="${CI_MERGE_REQUEST_TARGET_BRANCH_SHA:-$CI_MERGE_REQUEST_DIFF_BASE_SHA}"
    - git cat-file -e "$base" || git fetch --depth=1 origin "$base"
    - report() { archatlas diff "$base" HEAD --no-merge-base --rules-from base "$@"; }
    - mkdir -p atlas-report
    - report --format gitlab --fail-on never > atlas-report/code-quality.json
    - report --full --fail-on error > atlas-report/report.md
  after_script:
    - cat atlas-report/report.md
  artifacts:
    when: always
    expose_as: Architecture report
    paths: [atlas-report/report.md]
    reports:
      codequality: atlas-report/code-quality.json

# GitLab shows what a merge request's Code Quality report has beyond that of its target. This is the target's.
architecture-baseline:
  extends: .archatlas
  rules:
    - if: $CI_COMMIT_BRANCH == $CI_DEFAULT_BRANCH
  script:
    - mkdir -p atlas-report
    - archatlas diff HEAD HEAD --format gitlab > atlas-report/code-quality.json
  artifacts:
    reports:
      codequality: atlas-report/code-quality.json

pages:
  extends: .archatlas
  rules:
    - if: $CI_COMMIT_BRANCH == $CI_DEFAULT_BRANCH
  variables:
    GIT_DEPTH: "0" # the history gives the atlas its churn
  script:
    - base_path="$(node -p 'new URL(process.env.CI_PAGES_URL).pathname')"
    - archatlas build --commit HEAD --out "$scratch/atlas" --base-path "$base_path"
    - rm -rf public
    - mv "$scratch/atlas/site" public
  artifacts:
    paths: [public]
