//! Seeded random setups that use every keyword, part, card and special rule.

use serde_json::{Value, json};
use starledger_core::{Chance, Stream};

const KINDS: &str = "militia infantry heavy-infantry tank artillery war-drones air-force anti-orbital-gun flood-suit fortress missile-base";
const PARTS: &str = "cloak command-centre decoys ew-centre frequency-modulator hologram-field jammer logistics-centre macro-magazine \
    mines minesweeper rotation-drive squadron-centre stabilisers weak-point-analyser assault-ramp hangar salvage-module sensors \
    tritium-injection agent boarding-party diplomat veteran-crew absorption-shield gravity-shield heavy-armour regenerative-armour \
    shield-capacitors";
const WEAPON_FLAGS: &str = "colossal bombard broadside close hull_x2 infects light marking no_evasion point_defence resonates shield_x3 tracking";
const SHIP_FLAGS: &str =
    "burn close crystalline faceless massive_bombardment repulsion scout spacetime stabilisers untouchable";
const CARDS: &str = "kosmoral_first kosmoral_second_attack kosmoral_aim sanktis repulsion_field xolotwa storm_prison storm_eye \
    hastens_plague flytrap hatred living_energy rust_steel";

pub struct Luck(Stream);

impl Luck {
    pub fn new(seed: u64) -> Self {
        Self(Chance::new(b"forces", &[""]).stream("luck", seed))
    }

    pub fn below(&mut self, bound: usize) -> usize {
        self.0.below(bound as u32).unwrap() as usize
    }

    pub fn one_in(&mut self, odds: usize) -> bool {
        self.below(odds) == 0
    }

    fn rarely(&mut self, most: usize) -> usize {
        if self.one_in(4) { 1 + self.below(most) } else { 0 }
    }

    fn word(&mut self, words: &'static str) -> &'static str {
        let words: Vec<_> = words.split_whitespace().collect();
        words[self.below(words.len())]
    }

    fn flags(&mut self, mut value: Value, names: &str, odds: usize) -> Value {
        names.split_whitespace().for_each(|name| value[name] = self.one_in(odds).into());
        value
    }

    fn line(&mut self) -> Value {
        let kind = self.word("projectile energy hull");
        json!({"dice": 1 + self.below(2), "need": 2 + self.below(5), "damage": {kind: 1 + self.below(3)}})
    }

    fn sides(&mut self, units: usize) -> Value {
        let mut side = || {
            let cards = json!({
                "omni_strike": self.one_in(8).then(|| self.below(units)),
                "hatred_victim": self.one_in(8).then(|| self.below(units)),
                "dark_matter": self.one_in(8).then(|| self.below(units)),
                "storm": self.one_in(8).then(|| json!({"energy": 1})),
                "witnesses": self.one_in(8).then(|| self.word("deploy_last deploy_last withdraw")),
            });
            let way_out = self.word("open open free cut_off unwilling never");
            json!({"way_out": way_out, "threshold": self.rarely(90), "cards": self.flags(cards, CARDS, 7)})
        };
        json!([side(), side()])
    }

    pub fn ground(&mut self, most: usize) -> Value {
        let designs: Vec<_> = (0..6)
            .map(|_| {
                json!({
                    "kind": self.word(KINDS), "initiative": self.below(5), "hull": 1 + self.below(3), "shield": self.rarely(1),
                    "armour": self.rarely(1), "against_infantry": self.line(), "against_vehicles": self.line(),
                    "regrows": self.one_in(6),
                })
            })
            .collect();
        let units: Vec<_> = (0..2 + self.below(most))
            .map(|unit| json!({"side": (["attacker", "defender"][unit % 2]), "design": self.below(6)}))
            .collect();
        let mut setup = json!({"theatre": "ground", "designs": designs, "units": units});
        if self.one_in(2) {
            setup["sides"] = self.sides(units.len());
            setup["units"][0]["crystal_plague"] = self.one_in(3).into();
            setup["mission"] =
                json!({"doubles_to": self.rarely(4), "river": self.one_in(4), "late_round": 2, "latecomers": [0]});
        }
        setup
    }

    fn weapon(&mut self) -> Value {
        let mut weapon = json!({
            "type": self.word("missile energy projectile other"), "range": 1 + self.below(4), "base": self.line(),
            "against_close": self.one_in(3).then(|| self.line()), "against_swarm": self.one_in(3).then(|| self.line()),
            "area": self.one_in(6).then(|| json!({"dice": 1, "damage": {"projectile": 1}})), "auto_close": self.rarely(1),
            "emp": self.rarely(3), "evasion": self.rarely(2), "fleet_defence": self.rarely(3), "he": self.rarely(2),
            "line": self.one_in(8).then(|| self.word("harder weaker")), "deadly": [self.word("KS US HS GS MK")],
        });
        weapon = self.flags(weapon, WEAPON_FLAGS, 10);
        if self.one_in(3) {
            weapon[self.word("close point_defence")] = true.into();
        }
        weapon
    }

    fn ship(&mut self, small: bool) -> Value {
        let weapons: Vec<_> = (0..self.below(4)).map(|_| self.weapon()).collect();
        let parts: Vec<_> = (0..self.below(5)).map(|_| self.word(PARTS)).collect();
        let ship = json!({
            "class": if small { "KS" } else { self.word("KS US HS GS MK") }, "small": small, "swarm": small, "squadron": small,
            "initiative": self.below(4), "speed": self.below(4), "strategic": self.below(2), "shield": self.below(3),
            "armour": self.below(3), "hull": if small { 1 } else { 1 + self.below(4) }, "weapons": weapons, "parts": parts,
            "boarding": self.rarely(6), "hangar": self.rarely(6), "repair": self.rarely(2), "evasion": self.rarely(2),
            "transport": self.rarely(3), "sensors": 2,
        });
        self.flags(ship, SHIP_FLAGS, 8)
    }

    pub fn space(&mut self, most: usize) -> Value {
        let mut designs: Vec<_> = (0..6).map(|design| self.ship(design < 2)).collect();
        let site = self.word("anti-orbital-gun planetary-shield colony-level tank");
        designs.push(json!({"site": site, "hull": 3, "weapons": [self.weapon()]}));
        let units: Vec<_> = (0..2 + self.below(most))
            .map(|unit| {
                let design = self.below(6 + unit % 2);
                let side = ["attacker", "defender"][unit % 2];
                let flagship = (2..6).contains(&design) && self.one_in(8);
                self.flags(
                    json!({"side": side, "design": design, "flagship": flagship}),
                    "crystal_plague explosive_hull cloaked",
                    12,
                )
            })
            .collect();
        let mut terrain = json!({"planet": [[4, 0]]});
        terrain[self.word("asteroids nebula wrecks black_hole")] = json!([[0, 0], [-1, 2]]);
        let mission = json!({
            "terrain": terrain, "quick": self.one_in(3), "bombardment": self.one_in(20), "siege": self.one_in(8),
            "enemy_mines": self.rarely(8), "weak_stern": self.one_in(8), "runner": self.one_in(8).then_some(1),
            "objectives": if self.one_in(8) { json!([[2, -4], [-2, 4]]) } else { json!([]) },
        });
        json!({"theatre": "space", "designs": designs, "sides": self.sides(units.len()), "units": units, "mission": mission})
    }
}
