# .gitlab-ci.yml: judges each push. Each exercise is a test in the pipeline's report.
gpuquiz:
  image: debian:12
  timeout: 30 minutes
  interruptible: true
  script:
    - bash .course/install
    - bash .course/judge --junit gpuquiz.xml
  artifacts:
    when: always
    reports:
      junit: gpuquiz.xml
