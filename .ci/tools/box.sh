# Box's official Python SDK. The extra lets it sign in with a key.
provide box-python from_pypi "$python" 'boxsdk[jwt]>=10.20,<11'
