class_report_sources = files(
  'csv.c',
  'feedback.c',
  'github.c',
  'gradebook.c',
  'gradescope.c',
  'html.c',
  'html_style.c',
  'json.c',
  'junit.c',
  'output.c',
  'progress.c',
  'replay.c',
  'sheet.c',
  'sheet_fill.c',
  'summary.c',
)
class_report_uses = [cc.find_library('csv', has_headers: 'csv.h')]
