# A skirmish in thick woods: a small field, short sight, and two sturdy tanks a side.
# The sides start close enough for the built-in strategies to meet.
# conf/rules.yaml explains each key.
version: 1
field: { width: 64, height: 40, forest: 0.22, water: 0.03, mountain: 0.03 }
forces: { tanks: 2, ammo: 20, baseInset: 4 }
movement: { backHalf: 1, aheadHalf: 1, aheadFull: 2 }
sight: { range: 50, throughForest: 3, intoForest: 6 }
fire: { range: 100, nearRange: 5, nearChance: 0.8, farChance: 0.1, movingFactor: 0.5, forestFactor: 0.6 }
damage: { tankHits: 3, blockhouseHits: 6 }
end: { impulses: 400, misses: 3 }
