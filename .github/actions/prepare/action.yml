name: Prepare a runner
description: Installs Python, and the OpenGL and virtual display that the checks draw on.
inputs:
  python:
    description: The version of Python.
    default: "3.11"
runs:
  using: composite
  steps:
    - uses: actions/setup-python@v6
      with:
        python-version: ${{ inputs.python }}
    - if: runner.os == 'Linux'
      shell: bash
      run: |
        sudo apt-get update
        sudo apt-get install -y libgl1 libegl1 libgl1-mesa-dri libglx-mesa0 libopenal1 fontconfig \
          xvfb xdotool openbox x11-xkb-utils x11-xserver-utils fonts-droid-fallback
    - if: runner.os == 'Windows' && runner.arch == 'X64'
      uses: ssciwr/setup-mesa-dist-win@v2
