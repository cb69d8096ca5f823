profile_report_sources = files(
  'advice.c',
  'drawing.c',
  'json.c',
  'lines.c',
  'profile.c',
  'worst.c',
)
