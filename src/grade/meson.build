grade_dep = judge_dep
