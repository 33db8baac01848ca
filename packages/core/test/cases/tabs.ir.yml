schema: autonomy.ir.v1
targets: [gh-actions]
agents:
	worker: {}
