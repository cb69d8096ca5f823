student_sources = files(
  'answer.c',
  'bench.c',
  'check.c',
  'commands.c',
  'continue.c',
  'devices.c',
  'doctor.c',
  'init.c',
  'list.c',
  'run.c',
  'show.c',
  'watch.c',
)
student_dependencies = []
