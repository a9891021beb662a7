// Model-written fiction. Surnames and firms are put together from parts, and the two splits share none.
const words = (text: string): string[] => text.trim().split(/\s+/);

export const FIRST_NAMES = words(`
  Abena Adaeze Ahmed Aiko Alba Alejandro Amara Anders Anika Anton Arjun Astrid Ayla Beatriz Bilal Bruno Camille Carmen
  Chidi Chloe Cormac Dalia Dario Deepa Dmitri Efua Elena Elias Emeka Esme Farah Felix Fiona Freya Gabriel Giulia Goran
  Greta Hamid Hana Haruto Helga Hugo Idris Ilse Imani Ines Isaac Ivana Jamal Jasper Joanna Jonas Kaito Kamala Karim
  Katya Keiko Kofi Lars Leila Leon Liam Linnea Lucia Luka Maeve Magnus Malik Marek Marta Mateo Mei Milan Mira Nadia
  Naveen Niamh Nikolai Noor Oksana Olga Omar Oskar Paloma Pavel Petra Rafael Rania Ravi Renata Rohan Rosa Ruth Sana
  Santiago Selin Seo-yeon Sergio Signe Simone Soren Suki Tariq Tessa Thandi Theo Tomas Ulla Uma Valentin Vera Vikram
  Wanjiru Wei Xavier Ximena Yara Yusuf Zainab Zoltan`);

export const SURNAME_STARTS = {
  train: words(`Amber Bram Brindle Cinder Clover Dapple Elder Fallow Fennel Gorse Hazel Heron Juniper Kestrel Lark
    Linnet Marrow Mistle Nettle Osier Pebble Quill Rook Rush Sorrel Tansy Teasel Thistle Umber Wren`),
  test: words(`Alder Briar Burdock Comfrey Cress Dunnock Ember Finch Gannet Hollin Ivory Lichen Mallow Merlin Otter
    Plover Quince Rowan Sedge Sloe Tamar Vetch Willow Yarrow`),
};
export const SURNAME_ENDS = words(
  "bourne combe croft dale fold gate hithe holme hurst leigh mere shaw stead thwaite wick worth",
);

export const FIRM_STARTS = {
  train: words(`Axel Bellow Cobble Drift Flint Gable Harrow Ingle Jetty Kiln Lantern Mantle Nimble Oriel Parapet Quarry
    Ripple Saddle Tinder Upland Vellum Wicker Yonder Zephyr Anvil Bobbin Cairn Dovetail Eaves Furrow`),
  test: words(`Abacus Ballast Cupola Dormer Easel Ferrule Gimbal Hearth Isthmus Jamb Keel Lintel Mortise Newel Ochre
    Plinth Quoin Rafter Spindle Trellis Urn Verge Wainscot Yoke`),
};
export const FIRM_ENDS = words("brook field ford haven light line moor point ridge stone vale well");

/** For projects, releases and campaigns. A company takes some, and its tasks draw from the rest. */
export const CODENAMES = words(`
  Albatross Anemone Aurora Basalt Beacon Bluebell Bonsai Canyon Caravel Cedar Citrine Comet Condor Coral Cyclone Dahlia
  Dolomite Dynamo Eclipse Falcon Fjord Foxglove Galleon Garnet Geyser Glacier Halcyon Harpoon Hibiscus Horizon Ibis
  Indigo Jackdaw Jasmine Kayak Kelp Lagoon Lapis Lodestar Lotus Magnolia Marlin Meridian Meteor Mistral Monsoon Narwhal
  Nautilus Nebula Obsidian Ocelot Onyx Orchid Osprey Paprika Pelican Peridot Pinnacle Quasar Quetzal Redwood Saffron
  Sequoia Sextant Sirocco Solstice Tamarind Tempest Topaz Toucan Tundra Typhoon Verbena Vesper Walrus Wisteria Zenith
  Zinnia Acacia Bison Cobalt Dingo Egret Fresco Gecko Heather Iguana Jaguar Koala Lemur`);

export const ASSISTANT_NAMES = words("Bex Cog Dot Fig Jot Kip Mox Nib Tock Zed");

export const PLACES = [
  { zone: "Europe/London", city: "London", currency: "GBP", dates: "day first" },
  { zone: "Europe/Berlin", city: "Berlin", currency: "EUR", dates: "day first" },
  { zone: "America/New_York", city: "New York", currency: "USD", dates: "month first" },
  { zone: "America/Chicago", city: "Chicago", currency: "USD", dates: "month first" },
  { zone: "Europe/Lisbon", city: "Lisbon", currency: "EUR", dates: "day first" },
  { zone: "America/Toronto", city: "Toronto", currency: "CAD", dates: "month first" },
  { zone: "Europe/Helsinki", city: "Helsinki", currency: "EUR", dates: "day first" },
  { zone: "America/Sao_Paulo", city: "Sao Paulo", currency: "BRL", dates: "day first" },
] as const;
