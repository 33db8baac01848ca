throw new Error('The runtime is not built yet.');
