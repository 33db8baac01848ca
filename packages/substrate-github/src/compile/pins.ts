/** Every third-party action that the workflows use, and those that `init` writes into `setup_steps`. */
export const PINS = {
  checkout: { uses: 'actions/checkout@3d3c42e5aac5ba805825da76410c181273ba90b1', tag: 'v7.0.1' },
  upload: { uses: 'actions/upload-artifact@043fb46d1a93c77aae656e7c1c64a875d1fc6a0a', tag: 'v7.0.1' },
  download: { uses: 'actions/download-artifact@3e5f45b2cfb9172054b4087a40e8e0b5a5461e7c', tag: 'v8.0.1' },
  node: { uses: 'actions/setup-node@820762786026740c76f36085b0efc47a31fe5020', tag: 'v7.0.0' },
  python: { uses: 'actions/setup-python@e797f83bcb11b83ae66e0230d6156d7c80228e7c', tag: 'v6.0.0' },
  go: { uses: 'actions/setup-go@b7ad1dad31e06c5925ef5d2fc7ad053ef454303e', tag: 'v7.0.0' },
  java: { uses: 'actions/setup-java@03ad4de0992f5dab5e18fcb136590ce7c4a0ac95', tag: 'v5.6.0' },
  dotnet: { uses: 'actions/setup-dotnet@a98b56852c35b8e3190ac28c8c2271da59106c68', tag: 'v6.0.0' },
  ruby: { uses: 'ruby/setup-ruby@0dafeac902942906541bc140009cdbf32665b601', tag: 'v1.315.0' },
  php: { uses: 'shivammathur/setup-php@f3e473d116dcccaddc5834248c87452386958240', tag: '2.37.2' },
  beam: { uses: 'erlef/setup-beam@54075bcc5e249e4758d363f27d099f55d843f124', tag: 'v1.24.1' },
  pnpm: { uses: 'pnpm/action-setup@0e279bb959325dab635dd2c09392533439d90093', tag: 'v6.0.8' },
  uv: { uses: 'astral-sh/setup-uv@c771a70e6277c0a99b617c7a806ffedaca235ff9', tag: 'v9.0.0' },
  cache: { uses: 'actions/cache/restore@55cc8345863c7cc4c66a329aec7e433d2d1c52a9', tag: 'v6.1.0' },
} as const;
