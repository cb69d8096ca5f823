base_sources = files(
  'cache.c',
  'error.c',
  'files.c',
  'install.c',
  'json.c',
  'json_syntax.c',
  'parallel.c',
  'paths.c',
  'replace.c',
  'text.c',
)
uchardet = dependency('uchardet', include_type: 'system')
xxhash = dependency('libxxhash', include_type: 'system')
base_uses = [glib, xxhash, cjson, libm, uchardet, declare_dependency(include_directories: includes)]
base_dep = declare_dependency(
  link_with: static_library('base', base_sources, dependencies: base_uses),
  dependencies: base_uses)
