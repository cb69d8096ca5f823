class_report_sources = files()
class_report_uses = []
