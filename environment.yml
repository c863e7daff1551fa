name: gametree
channels:
  - conda-forge
  - nodefaults
dependencies:
  - python>=3.11
  - anywidget>=0.9.18
  - chess>=1.11
  - cloudpickle>=3.0
  - ipywidgets>=8.1
  - joblib>=1.4
  - jupyterlab>=4.4
  - matplotlib-base>=3.9
  - myst-nb>=1.2
  - nbclient>=0.10
  - nbconvert-core>=7.16
  - networkx>=3.3
  - numpy>=1.26
  - pillow>=10.1
  - platformdirs>=4.0
  - psutil>=5.9
  - pygraphviz>=2.0
  - python-graphviz>=0.20
  - reportlab>=4.2
  - scikit-learn>=1.5
  - sphinx-book-theme>=1.1
  - threadpoolctl>=3.1
  - pip
  - pip:
      - -e .
