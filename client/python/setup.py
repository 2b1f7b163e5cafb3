import runpy

from setuptools import setup

runpy.run_path("stubs.py")
setup()
