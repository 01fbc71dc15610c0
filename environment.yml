# conda env create -f environment.yml && conda activate playground && playground lab
name: playground
channels:
  - conda-forge
  - nodefaults
dependencies:
  - python>=3.11
  - anywidget
  - cloudpickle
  - hypothesis
  - ipywidgets
  - jinja2
  - jupyterlab
  - loky
  - matplotlib-base
  - networkx
  - numpy
  - pandas
  - pillow
  - pip
  - psutil
  - pytest
  - pytest-xdist
  - python-calamine
  - scipy
  - shapely
  - tqdm
  - pip:
      - -e .[test]
