verify:
  image: buildpack-deps:bookworm
  variables:
    GAUNTLET_CACHE_DIR: $CI_PROJECT_DIR/.gauntlet-cache
  cache:
    key: gauntlet
    paths: [.gauntlet-cache]
  before_script:
    # Sample solutions may be in any language.
    - command -v javac || (apt-get update -q && apt-get install -qy default-jdk-headless)
  script:
    # Where the kernel offers no better, programs are kept out by running as another user.
    - chmod o-rwx .
    - test ! -f .gauntlet/install-packages || bash .gauntlet/install-packages
    - tool=$(mktemp -d)
    - tar -xzf .gauntlet/gauntlet.tar.gz -C "$tool" --strip-components=1
    - '"$tool/bin/gauntlet" verify --assignment assignment.yaml'
