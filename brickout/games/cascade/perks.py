"""The table of perks."""

from itertools import takewhile

from brickout.core.headings import Side
from brickout.games.breakout.events import CapsuleCaught, SurgeReleased, WallHit
from brickout.games.breakout.state import FULL_CHARGE
from brickout.games.cascade import powers as do
from brickout.games.cascade.events import (
    BeamCut,
    Beat,
    BoltStruck,
    Dropped,
    Exploded,
    Ignited,
    Laid,
    Returned,
    Served,
    Struck,
    Unearthed,
)
from brickout.games.cascade.perk import Condition, Family, Perk, Thing, Unit
from brickout.games.cascade.round import CascadeRound
from brickout.games.cascade.tuning import DANGER, DEADLINE, SECOND, TIP
from brickout.i18n import N_

SWARM, BLAST, PIERCE, FIRE, LIGHTNING, PRECISION, TREASURE = ((family,) for family in Family)
SPARKS, BLASTS, BEAMS, FIRES, WILDFIRES, BOLTS, GEMS, SURGES = Thing
BURIES: dict[type, do.Power] = {Laid: do.bury}


def _first(_play: CascadeRound, strike: Struck) -> bool:
    return strike.nth == 1


def _side_wall(_play: CascadeRound, hit: WallHit) -> bool:
    return hit.side in (Side.LEFT, Side.RIGHT)


def _from(perk: str) -> Condition:
    return lambda _play, event: event.perk == perk


def _counted(counter: str) -> Condition:
    return lambda _play, beat: getattr(beat.tally, counter)


def _any_sparks(play: CascadeRound, _event: object) -> bool:
    return play.state.sparks.count > 0


def _no_ball(play: CascadeRound, _event: object) -> bool:
    """Tell whether no other perk has saved the ball yet."""
    return not play.world.balls.count


def _sixth_gem(play: CascadeRound, gem: CapsuleCaught) -> bool:
    """Tell whether a gem is a sixth one, though later ones of this tick are counted already."""
    later = takewhile(lambda event: event is not gem, reversed(play.events))
    return (play.state.gems - sum(type(event) is CapsuleCaught for event in later)) % 6 == 0


def _burning(play: CascadeRound, _event: object) -> bool:
    return bool(play.state.kindler)


# fmt: off
_ROWS = (
    # Swarm.
    Perk("fountain", SWARM, N_("Fountain"),
         N_("Sparks leap from the paddle each time it hits the ball."),
         Unit.SPARKS, (4, 7), Returned, None, do.spray(40), makes=(SPARKS,)),
    Perk("splinters", SWARM, N_("Splinters"),
         N_("Sparks fly out wherever the ball hits the bricks."),
         Unit.SPARKS, (3, 4, 6), Struck, None, do.spray(180), rest=20, makes=(SPARKS,)),
    Perk("nests", SWARM, N_("Nests"),
         N_("Nests hide in the wall. Break one, and sparks hatch."),
         Unit.HIDDEN, (6, 12), Unearthed, _from("nests"), do.at_its_size(do.spray(180)),
         size=11, upkeep=BURIES, makes=(SPARKS,)),
    Perk("split", SWARM, N_("Split"),
         N_("A spark that hits a brick may split in two."),
         Unit.CHANCE, (8, 14), Beat, _counted("splits"), adds="split", needs=SPARKS),
    Perk("wings", SWARM, N_("Wings"),
         N_("The paddle grows wings that bounce sparks back."),
         Unit.WIDTH, (240, 480), Beat, _counted("returns"), adds="wings", needs=SPARKS),
    Perk("trampoline", SWARM, N_("Trampoline"),
         N_("Hit the ball, and for a moment sparks bounce off the floor."),
         Unit.TENTHS, (5, 9), Returned, None, do.spring_floor, needs=SPARKS),
    Perk("shepherd", SWARM, N_("Shepherd"),
         N_("Falling sparks curve towards the paddle."),
         Unit.PULL, (160, 320), Beat, _any_sparks, do.herd, needs=SPARKS),
    Perk("twins", SWARM, N_("Twins"),
         N_("Serve extra balls. Only dropping the last one costs a life."),
         Unit.BALLS, (1, 2), Served, lambda _play, serve: not serve.caught, do.add_lead_balls),

    # Blasts.
    Perk("firecracker", BLAST, N_("Firecracker"),
         N_("After the paddle, the ball's first hit explodes."),
         Unit.BLAST, (44, 56), Struck, _first, do.blast, makes=(BLASTS,)),
    Perk("kegs", BLAST, N_("Powder kegs"),
         N_("Kegs hide in the wall. Break one, and it blows up."),
         Unit.HIDDEN, (6, 12), Unearthed, _from("kegs"), do.at_its_size(do.blast),
         size=70, upkeep=BURIES, makes=(BLASTS,)),
    Perk("black_powder", BLAST, N_("Black powder"),
         N_("Every blast is bigger."),
         Unit.MORE, (18, 34, 48), Exploded, scales=("blast_percent",), needs=BLASTS),
    Perk("echo", BLAST, N_("Echo"),
         N_("A blast goes off a second time, deeper in the wall."),
         Unit.ECHO, (66, 86), Exploded, None, do.echo, rest=SECOND // 2, needs=BLASTS),
    Perk("shrapnel", BLAST + SWARM, N_("Shrapnel"),
         N_("Blasts throw out sparks."),
         Unit.SPARKS, (4, 7), Exploded, None, do.spray(180), rest=20,
         makes=(SPARKS,), needs=BLASTS),
    Perk("poppers", BLAST + SWARM, N_("Poppers"),
         N_("A worn-out spark goes off with a pop."),
         Unit.BURST, (60, 120), Beat, _counted("splashes"), adds="pop", needs=SPARKS),
    Perk("mortar", BLAST + TREASURE, N_("Mortar"),
         N_("Catch a gem, and the bricks above you explode."),
         Unit.BLAST, (60, 76, 90), CapsuleCaught, None, do.shell, rest=20,
         makes=(BLASTS,), needs=GEMS),
    Perk("shockwave", BLAST, N_("Shockwave"),
         N_("A blast stops the wall from creeping for a moment."),
         Unit.TENTHS, (12, 20), Exploded, None, do.stall_wall, rest=3 * SECOND, needs=BLASTS),

    # Piercing.
    Perk("drill", PIERCE, N_("Drill"),
         N_("After the paddle, the ball bores into the wall before it bounces."),
         Unit.DEPTH, (25, 50), Struck, lambda _play, strike: strike.drilling, adds="drill"),
    Perk("lance", PIERCE, N_("Lance"),
         N_("Every other hit of the paddle fires a beam straight up."),
         Unit.WIDTH, (29, 48), Returned, lambda play, _event: play.state.trips % 2, do.beam_up,
         makes=(BEAMS,)),
    Perk("crosscut", PIERCE, N_("Crosscut"),
         N_("The ball's first hit slices sideways through the wall."),
         Unit.LENGTH, (190, 330), Struck, _first, do.beam_across, size=21, makes=(BEAMS,)),
    Perk("needles", PIERCE + SWARM, N_("Needles"),
         N_("The paddle shoots needles that go right through bricks."),
         Unit.SPARKS, (3, 4, 6), Returned, None, do.spray(14), makes=(SPARKS,)),
    Perk("broad_blade", PIERCE, N_("Broad blade"),
         N_("Every beam is wider."),
         Unit.MORE, (60, 120), BeamCut, scales=("beam_percent",), needs=BEAMS),
    Perk("hairline", PIERCE, N_("Hairline"),
         N_("Beams crack the bricks beside them, which then break twice as easily."),
         Unit.WIDTH, (40, 90), BeamCut, adds="cracks", needs=BEAMS),
    Perk("spearhead", PIERCE + TREASURE, N_("Spearhead"),
         N_("The Surge begins with a fan of beams."),
         Unit.BEAMS, (4, 7), SurgeReleased, None, do.beam_fan, size=40,
         makes=(BEAMS,), needs=SURGES),
    Perk("guillotine", PIERCE, N_("Guillotine"),
         N_("When the wall comes close, a beam slices off its bottom. It must then recharge."),
         Unit.WIDTH, (56, 90), Beat, lambda play, _beat: play.wall.bottom() > DEADLINE - DANGER,
         do.undercut, rest=18 * SECOND),

    # Fire.
    Perk("torch", FIRE, N_("Torch"),
         N_("After the paddle, the ball's first hit starts a fire that spreads."),
         Unit.FIRE, (30, 48), Struck, _first, do.ignite, makes=(FIRES, WILDFIRES)),
    Perk("embers", FIRE + SWARM, N_("Embers"),
         N_("Bounce off a side wall to throw sparks that set bricks alight."),
         Unit.SPARKS, (10, 18), WallHit, _side_wall, do.spray_off_wall, makes=(FIRES, SPARKS)),
    Perk("oil", FIRE, N_("Oil drums"),
         N_("Oil hides in the wall. Break a drum, and a big fire starts."),
         Unit.HIDDEN, (5, 10, 15), Unearthed, _from("oil"), do.at_its_size(do.ignite),
         size=90, upkeep=BURIES, makes=(FIRES, WILDFIRES)),
    Perk("wind", FIRE, N_("Wind"),
         N_("Every fire spreads further."),
         Unit.MORE, (40, 75), Ignited, scales=("fire_percent",), needs=WILDFIRES),
    Perk("white_heat", FIRE, N_("White heat"),
         N_("Fire eats through bricks faster."),
         Unit.MORE, (100, 200), Beat, _burning, scales=("burn_percent",), rest=SECOND, needs=FIRES),
    Perk("flashpoint", FIRE + BLAST, N_("Flashpoint"),
         N_("A burning brick bursts when any ball or spark hits it."),
         Unit.BURST, (160, 300), Beat, _counted("burning"), adds="flashpoint", needs=FIRES),
    Perk("cinders", FIRE + SWARM, N_("Cinders"),
         N_("Burning bricks spit out sparks."),
         Unit.SPARKS, (3, 5), Beat, _burning, do.spray_from_fire, rest=SECOND // 2,
         makes=(SPARKS,), needs=FIRES),
    Perk("phoenix", FIRE, N_("Phoenix"),
         N_("Every serve lights a fire, and a dropped ball rises again in flames."),
         Unit.WAIT, (150, 75), Dropped, _no_ball, do.rescue_in_flames, size=130,
         upkeep={Served: do.start_in_flames}),

    # Lightning.
    Perk("live_wire", LIGHTNING, N_("Live wire"),
         N_("The ball's first hit sends lightning from brick to brick."),
         Unit.JUMPS, (3, 5), Struck, _first, do.bolt, makes=(BOLTS,)),
    Perk("thundercloud", LIGHTNING, N_("Thundercloud"),
         N_("Every three seconds, lightning strikes the wall above the paddle."),
         Unit.JUMPS, (4, 6), Beat, None, do.bolt_from_sky, rest=3 * SECOND, makes=(BOLTS,)),
    Perk("coils", LIGHTNING + PRECISION, N_("Coils"),
         N_("Lightning leaps from any edge of the field that the ball touches."),
         Unit.JUMPS, (5, 9), WallHit, None, do.bolt, rest=SECOND // 2, makes=(BOLTS,)),
    Perk("copper", LIGHTNING, N_("Copper"),
         N_("All lightning jumps more times."),
         Unit.MORE_JUMPS, (2, 4), BoltStruck, adds="jumps", needs=BOLTS),
    Perk("fork", LIGHTNING, N_("Fork"),
         N_("Lightning grows extra branches."),
         Unit.BRANCHES, (1, 2), BoltStruck, adds="forks", needs=BOLTS),
    Perk("overload", LIGHTNING + BLAST, N_("Overload"),
         N_("Lightning leaves bricks charged, and they burst when hit."),
         Unit.BURST, (160, 300), Beat, _counted("charged"), adds="overload", needs=BOLTS),
    Perk("dynamo", LIGHTNING + TREASURE, N_("Dynamo"),
         N_("Lightning charges the Surge."),
         Unit.CHARGE, (8, 16), BoltStruck, None, do.charge_surge, rest=SECOND // 2,
         makes=(SURGES,), needs=BOLTS),
    Perk("jump_start", LIGHTNING, N_("Jump start"),
         N_("Every serve fills the Surge. If half full, it is spent to save a dropped ball."),
         Unit.WAIT, (60, 30), Dropped,
         lambda play, drop: 2 * play.state.charge >= FULL_CHARGE and _no_ball(play, drop),
         do.rescue_for_charge, upkeep={Served: do.start_charged}, makes=(SURGES,), needs=SURGES),

    # Precision.
    Perk("sweet_spot", PRECISION + BLAST, N_("Sweet spot"),
         N_("Hit with the paddle's middle for a blast that grows each time in a row."),
         Unit.BLAST, (68, 88), Struck, lambda play, strike: strike.nth == 1 and play.state.streak,
         do.streak_blast, size=7, makes=(BLASTS,), excludes=("razor_tips",)),
    Perk("razor_tips", PRECISION + PIERCE, N_("Razor tips"),
         N_("Hit with the paddle's end, and a beam cuts the way ahead."),
         Unit.WIDTH, (52, 82, 108), Returned, lambda _play, hit: abs(hit.offset) >= TIP,
         do.beams_ahead(0), makes=(BEAMS,), excludes=("sweet_spot",)),
    Perk("bank_shot", PRECISION + BLAST, N_("Bank shot"),
         N_("Bounce off a side wall, and the ball's next hit is a huge blast."),
         Unit.BLAST, (112, 140, 164), Struck, lambda _play, strike: strike.banked, do.blast,
         makes=(BLASTS,)),
    Perk("bullseye", PRECISION + BLAST, N_("Bullseye"),
         N_("A target appears on the wall. Hit it for a huge blast."),
         Unit.BLAST, (122, 156), Struck, do.is_on_target, do.blast_target,
         upkeep={Beat: do.keep_target, Laid: do.keep_target}, makes=(BLASTS,)),
    Perk("rooftop", PRECISION + SWARM, N_("Rooftop"),
         N_("While the ball is above the white line, it rains sparks."),
         Unit.SPARKS, (3, 6), Beat, lambda play, ball: ball.y < play.wall.roof, do.spray_from_sky,
         makes=(SPARKS,)),
    Perk("slingshot", PRECISION + PIERCE, N_("Slingshot"),
         N_("Catch the ball and let it go to fire a wide beam where you aim."),
         Unit.WIDTH, (100, 160), Served, None, do.beams_ahead(0), makes=(BEAMS,)),
    Perk("wrecking_ball", PRECISION, N_("Wrecking ball"),
         N_("The ball smashes a bigger hole."),
         Unit.MORE, (40, 80, 130), Struck, scales=("crush_percent",)),
    Perk("long_paddle", PRECISION, N_("Long paddle"),
         N_("The paddle is wider."),
         Unit.MORE, (15, 30), Returned, scales=("width_percent",)),

    # Treasure.
    Perk("gem_gun", TREASURE + SWARM, N_("Gem gun"),
         N_("Each gem that you catch shoots back up as sparks."),
         Unit.SPARKS, (7, 13), CapsuleCaught, None, do.spray(20), rest=0,
         makes=(SPARKS,), needs=GEMS),
    Perk("chests", TREASURE, N_("Treasure chests"),
         N_("Chests hide in the wall. Break one, and gems spill out."),
         Unit.HIDDEN, (8, 14), Unearthed, _from("chests"), do.at_its_size(do.drop_gems),
         size=5, upkeep=BURIES, makes=(GEMS, SURGES)),
    Perk("magnet", TREASURE, N_("Magnet"),
         N_("Gems drift towards the paddle."),
         Unit.PULL, (150, 400), CapsuleCaught, adds="magnet", makes=(GEMS, SURGES)),
    Perk("jackpot", TREASURE + BLAST, N_("Jackpot"),
         N_("Every sixth gem that you catch calls down meteors."),
         Unit.BLASTS, (3, 5, 7), CapsuleCaught, _sixth_gem,
         do.meteors, size=84, makes=(BLASTS,), needs=GEMS),
    Perk("floodgate", TREASURE + SWARM, N_("Floodgate"),
         N_("The Surge has more sparks."),
         Unit.MORE, (100, 200), SurgeReleased, scales=("surge_sparks",),
         makes=(SPARKS,), needs=SURGES),
    Perk("lucky_strike", TREASURE, N_("Lucky strike"),
         N_("Bricks shed more gems."),
         Unit.MORE, (50, 100), CapsuleCaught, scales=("gems",), makes=(GEMS, SURGES)),
    Perk("high_tide", TREASURE, N_("High tide"),
         N_("For a few seconds the Surge floods the floor, and no ball can fall."),
         Unit.TENTHS, (35, 60), SurgeReleased, None, do.flood, rest=12 * SECOND, needs=SURGES),
    Perk("piggy_bank", TREASURE, N_("Piggy bank"),
         N_("Catch enough gems, and you get another life."),
         Unit.GEMS, (80, 50), CapsuleCaught, None, do.save_gem, rest=0, needs=GEMS, too_late=9),

    # Fusions.
    Perk("avalanche", SWARM, N_("Avalanche"),
         N_("Sparks split twice as often, and always on the paddle."),
         Unit.CHANCE, (100,), Beat, _counted("returns"), adds="paddle_split",
         scales=("split",), parents=("fountain", "split")),
    Perk("hive", SWARM, N_("Hive"),
         N_("The ball leaves a trail of sparks wherever it flies."),
         Unit.SPARKS, (2,), Beat, None, do.spray(60), makes=(SPARKS,),
         parents=("nests", "wings")),
    Perk("chain_reaction", BLAST, N_("Chain reaction"),
         N_("The ball's first hit sends a row of blasts racing both ways."),
         Unit.BLASTS, (8,), Struck, _first, do.march, size=45, makes=(BLASTS,),
         parents=("firecracker", "echo")),
    Perk("volcano", FIRE + BLAST, N_("Volcano"),
         N_("Every blast starts a fire."),
         Unit.FIRE, (145,), Exploded, None, do.ignite, makes=(FIRES, WILDFIRES),
         parents=("kegs", "torch")),
    Perk("railgun", PIERCE, N_("Railgun"),
         N_("Every hit of the paddle fires three beams ahead of the ball."),
         Unit.WIDTH, (48,), Returned, None, do.beams_ahead(-22, 0, 22), makes=(BEAMS,),
         parents=("drill", "lance")),
    Perk("prism", PIERCE, N_("Prism"),
         N_("The ball's first hit bursts into a star of beams."),
         Unit.BEAMS, (7,), Struck, _first, do.beam_star, size=17, makes=(BEAMS,),
         parents=("crosscut", "broad_blade")),
    Perk("wildfire", FIRE + LIGHTNING, N_("Wildfire"),
         N_("Wherever lightning ends, a fire begins."),
         Unit.FIRE, (120,), BoltStruck, None, do.ignite, makes=(FIRES, WILDFIRES),
         parents=("wind", "thundercloud")),
    Perk("dragon", FIRE + SWARM, N_("Dragon"),
         N_("The paddle breathes fire each time it hits the ball."),
         Unit.SPARKS, (17,), Returned, None, do.spray(22), makes=(FIRES, SPARKS),
         parents=("embers", "white_heat")),
    Perk("ball_lightning", LIGHTNING, N_("Ball lightning"),
         N_("The ball throws lightning all the time as it flies."),
         Unit.JUMPS, (4,), Beat, None, do.bolt, rest=SECOND, makes=(BOLTS,),
         parents=("live_wire", "copper")),
    Perk("tempest", LIGHTNING + TREASURE, N_("Tempest"),
         N_("The Surge calls down lightning all along the wall."),
         Unit.BOLTS, (8,), SurgeReleased, None, do.tempest, size=14, makes=(BOLTS,),
         parents=("coils", "floodgate")),
    Perk("supernova", PRECISION + BLAST, N_("Supernova"),
         N_("Hit with the middle twice in a row, and the target goes off like a star."),
         Unit.BLAST, (290,), Returned,
         lambda play, _hit: play.state.streak % 2 == 0 < play.state.streak, do.blast_target,
         makes=(BLASTS,), parents=("sweet_spot", "bullseye")),
    Perk("gold_rain", TREASURE + SWARM, N_("Gold rain"),
         N_("Each gem that you catch also makes sparks pour from the sky."),
         Unit.SPARKS, (7,), CapsuleCaught, None, do.spray_from_sky, rest=0, makes=(SPARKS,),
         parents=("gem_gun", "chests")),
)
# fmt: on
PERKS = {perk.name: perk for perk in _ROWS}
FUSIONS = {name: perk for name, perk in PERKS.items() if perk.parents}


def fusions_of(name: str) -> list[Perk]:
    """List the fusions that a perk is one half of."""
    return [fusion for fusion in FUSIONS.values() if name in fusion.parents]


def other_halves(name: str) -> list[str]:
    """Name the perks that one would fuse with."""
    return [half for fusion in fusions_of(name) for half in fusion.parents if half != name]


def partners(name: str, held: dict[str, int]) -> list[Perk]:
    """List the held perks that a perk works with, or that it would fuse with."""
    halves = other_halves(name)
    return [PERKS[each] for each in held if each in halves or PERKS[each].works_with(PERKS[name])]
