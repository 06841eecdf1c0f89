# A war of movement: a wide, bare field, long sight, and eight fast tanks a side that one hit destroys.
# conf/rules.yaml explains each key.
version: 1
field: { width: 400, height: 240, forest: 0.01, water: 0.04, mountain: 0.02 }
forces: { tanks: 8, ammo: 16, baseInset: 30 }
movement: { backHalf: 1, aheadHalf: 2, aheadFull: 4 }
sight: { range: 140, throughForest: 4, intoForest: 20 }
fire: { range: 100, nearRange: 20, nearChance: 0.7, farChance: 0.2, movingFactor: 0.9, forestFactor: 0.4 }
damage: { tankHits: 1, blockhouseHits: 10 }
end: { impulses: 500, misses: 3 }
