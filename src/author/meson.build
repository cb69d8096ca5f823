author_sources = files(
  'errors.c',
  'export.c',
  'publish.c',
  'publish_folder.c',
  'scaffold.c',
  'stock.c',
  'verification.c',
  'verify.c',
  'verify_code.c',
  'verify_files.c',
  'verify_forms.c',
  'verify_quiz.c',
  'verify_tiers.c',
)
author_uses = [judge_dep]
author_dep = declare_dependency(
  link_with: static_library('author', author_sources, dependencies: author_uses),
  dependencies: author_uses)
