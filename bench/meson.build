executable('find-copies', 'find_copies.c', dependencies: grade_dep, build_by_default: false)
