author_sources = files(
  'verify.c',
)
author_uses = [judge_dep]
author_dep = declare_dependency(
  link_with: static_library('author', author_sources, dependencies: author_uses),
  dependencies: author_uses)
