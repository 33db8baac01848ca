/** Every third-party action that the workflows use. */
export const PINS = {
  checkout: { uses: 'actions/checkout@3d3c42e5aac5ba805825da76410c181273ba90b1', tag: 'v7.0.1' },
  upload: { uses: 'actions/upload-artifact@043fb46d1a93c77aae656e7c1c64a875d1fc6a0a', tag: 'v7.0.1' },
  download: { uses: 'actions/download-artifact@3e5f45b2cfb9172054b4087a40e8e0b5a5461e7c', tag: 'v8.0.1' },
  node: { uses: 'actions/setup-node@820762786026740c76f36085b0efc47a31fe5020', tag: 'v7.0.0' },
  python: { uses: 'actions/setup-python@e797f83bcb11b83ae66e0230d6156d7c80228e7c', tag: 'v6.0.0' },
} as const;
