name: gametree
channels:
  - conda-forge
  - nodefaults
dependencies:
  - python>=3.11
  - anywidget>=0.9.18
  - chess>=1.11
  - ipywidgets>=8.1
  - jupyterlab>=4.4
  - matplotlib-base>=3.9
  - networkx>=3.3
  - pygraphviz>=2.0
  - python-graphviz>=0.20
  - pip
  - pip:
      - -e .
