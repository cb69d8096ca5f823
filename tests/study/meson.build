test_programs += {'study': files(
  'commands.c',
  'course.c',
  'drawing.c',
  'feedback.c',
  'folder.c',
  'main.c',
  'rounds.c',
  'screen.c',
  'trace.c',
  'try.c',
  'tutor.c',
)}
