student_sources = files(
  'answer.c',
  'bench.c',
  'check.c',
  'commands.c',
  'continue.c',
  'devices.c',
  'doctor.c',
  'list.c',
  'run.c',
  'show.c',
)
student_dependencies = []
