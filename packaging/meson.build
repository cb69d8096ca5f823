custom_target('manual', output: 'gpuquiz.1', command: [gpuquiz, '--manual'], capture: true,
  install: true, install_dir: get_option('mandir') / 'man1')

data_dir = get_option('datadir')
install_data('completion.bash', rename: 'gpuquiz',
  install_dir: data_dir / 'bash-completion' / 'completions')
install_data('completion.zsh', rename: '_gpuquiz', install_dir: data_dir / 'zsh' / 'site-functions')
install_data('../README.md', '../CHANGELOG.md', install_dir: data_dir / 'doc' / 'gpuquiz')
install_subdir('../docs', install_dir: data_dir / 'doc' / 'gpuquiz')
