"""One module for each framework. Import the adapters from `tollbar` itself."""
