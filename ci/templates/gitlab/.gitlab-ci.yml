feedback:
  # Debian 12 with g++ and Python. For Java, install default-jdk-headless in a before_script.
  image: buildpack-deps:bookworm
  timeout: 15 minutes
  interruptible: true
  variables:
    GAUNTLET_CACHE_DIR: $CI_PROJECT_DIR/.gauntlet-cache
  cache:
    key: gauntlet
    paths: [.gauntlet-cache]
    when: always
  script:
    # Where the kernel offers no better, programs are kept out by running as another user.
    - chmod o-rwx .
    - test ! -f .gauntlet/install-packages || bash .gauntlet/install-packages
    - tool=$(mktemp -d)
    - tar -xzf .gauntlet/gauntlet.tar.gz -C "$tool" --strip-components=1
    - '"$tool/bin/gauntlet" ci'
  artifacts:
    when: always
    paths: [gauntlet-results/report.yaml]
    reports:
      junit: gauntlet-results/junit.xml
