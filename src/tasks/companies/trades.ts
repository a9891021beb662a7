// Model-written fiction: what each kind of company makes and talks about.

export interface Trade {
  /** Ends the company's name. */
  readonly suffix: string;
  /** Completes "a company that ...". */
  readonly does: string;
  /** The parts of its product. No name holds another. */
  readonly parts: readonly string[];
  /** Its product teams, each with its issue key. */
  readonly teams: readonly (readonly [string, string])[];
  /** Ends its customers' names. */
  readonly customers: readonly string[];
  /** What its people talk of besides the product. */
  readonly subjects: readonly string[];
}

const list = (text: string): string[] => text.split(/,\s+/);

function trade(suffix: string, does: string, parts: string, teams: string, customers: string, subjects: string): Trade {
  const named = list(teams).map((team) => team.split(":") as [string, string]);
  return { suffix, does, parts: list(parts), teams: named, customers: list(customers), subjects: list(subjects) };
}

export const TRADES: readonly Trade[] = [
  trade(
    "Freight",
    "routes freight for hauliers",
    `route planner, driver app, customs form, pallet scanner, depot map, rate calculator, delivery tracker, fuel report,
     manifest editor, dock scheduler, fleet dashboard, claims portal, label printer, tachograph import`,
    "Routing:RTE, Fleet:FLT, Depots:DEP, Customs:CUS, Tracking:TRK, Pricing:PRC, Mobile:MOB, Platform:PLT",
    "Haulage, Logistics, Couriers, Cold Chain, Shipping",
    "the northern depot, winter tyres, port congestion, the reefer trial, toll charges, the hauliers' fair, empty return legs",
  ),
  trade(
    "Health",
    "runs booking and records for clinics",
    `appointment book, patient portal, referral form, lab results page, prescription pad, waiting room display,
     insurer export, consent screen, vaccine log, triage questionnaire, reminder sender, chart viewer, room planner, video visit`,
    "Booking:BKG, Records:REC, Pharmacy:PHM, Telehealth:TEL, Claims:CLM, Labs:LAB, Mobile:MOB, Platform:PLT",
    "Clinic, Dental, Physio, Medical Group, Opticians",
    "flu season, the clinicians' panel, missed appointments, the accessibility review, ward tablets, the rural pilot, coding standards",
  ),
  trade(
    "Learning",
    "makes classroom software for schools",
    `gradebook, quiz builder, parent portal, timetable grid, attendance register, lesson player, homework inbox,
     report card export, seating chart, library catalogue, rubric editor, enrolment form, flashcard deck, exam timer`,
    "Classroom:CLS, Assessment:ASM, Families:FAM, Content:CNT, Admissions:ADM, Insights:INS, Mobile:MOB, Platform:PLT",
    "Academy, College, School Trust, Tutors, Institute",
    "the new term, the teachers' council, reading ages, exam season, the maths pilot, classroom tablets, the education show",
  ),
  trade(
    "Energy",
    "meters and bills for local power networks",
    `meter reader, tariff editor, outage map, usage chart, solar forecast, battery scheduler, switching form,
     engineer app, grid monitor, statement builder, charger locator, carbon report, top-up screen, demand planner`,
    "Metering:MTR, Tariffs:TRF, Grid:GRD, Forecasting:FCS, Field:FLD, Charging:CHG, Mobile:MOB, Platform:PLT",
    "Power, Housing, Co-operative, Utilities, Wind",
    "the heat pump trial, peak demand, the substation visit, storm readiness, export tariffs, the meter recall, evening load",
  ),
  trade(
    "Stays",
    "sells booking tools to small hotels",
    `booking widget, room calendar, guest inbox, housekeeping board, rate manager, check-in kiosk, review feed,
     minibar ledger, channel sync, gift voucher page, key card encoder, night audit, table planner, loyalty wallet`,
    "Reservations:RSV, Guests:GST, Revenue:REV, Property:PRP, Distribution:DST, Dining:DIN, Mobile:MOB, Platform:PLT",
    "Hotel, Lodge, Hostels, Inn, Retreats",
    "the summer season, late check-outs, the hoteliers' forum, tourist tax, the spa pilot, overbooking, lobby screens",
  ),
  trade(
    "Harvest",
    "helps farms plan and sell their crops",
    `field map, irrigation timer, yield report, seed inventory, spray diary, weather panel, herd register, market board,
     soil sampler, tractor log, subsidy form, silo gauge, picker roster, drone uploader`,
    "Fields:FLD, Livestock:LVS, Market:MKT, Sensors:SNS, Compliance:CMP, Imagery:IMG, Mobile:MOB, Platform:PLT",
    "Farms, Orchards, Growers, Dairy, Vineyards",
    "the wet spring, the county show, cover crops, rural signal, the orchard pilot, grain prices, frost warnings",
  ),
  trade(
    "Ledger",
    "keeps the books for small firms",
    `bank feed, receipt scanner, payroll run, tax return page, quote builder, cash flow chart, journal editor,
     supplier list, mileage tracker, asset register, budget sheet, currency converter, payslip viewer, audit trail`,
    "Banking:BNK, Payroll:PAY, Tax:TAX, Reporting:RPT, Capture:CAP, Partners:PTN, Mobile:MOB, Platform:PLT",
    "Bakery, Joinery, Studio, Accountants, Garage",
    "year end, the accountants' roadshow, open banking, sole traders, the rounding debate, the filing rush, paper receipts",
  ),
  trade(
    "Tickets",
    "sells tickets for venues and festivals",
    `seat picker, box office screen, door scanner, waitlist page, promo code field, event listing, resale market,
     wristband printer, season pass, donation box, merch stand, queue page, settlement report, guest list`,
    "Checkout:CHK, Venues:VEN, Access:ACC, Discovery:DSC, Resale:RSL, Members:MEM, Mobile:MOB, Platform:PLT",
    "Theatre, Arena, Festival, Playhouse, Museum",
    "festival season, ticket touts, the matinee trial, step-free seating, on-sale mornings, the promoters' dinner, rain plans",
  ),
  trade(
    "Build",
    "runs site paperwork for builders",
    `snag list, drawing viewer, permit tracker, site diary, tender form, crane booking page, safety checklist,
     timesheet grid, materials order, punch clock, progress gallery, cost plan, handover pack, induction quiz`,
    "Sites:STE, Drawings:DRW, Safety:SFT, Costs:CST, Procurement:PRO, Workforce:WRK, Mobile:MOB, Platform:PLT",
    "Construction, Roofing, Civils, Interiors, Scaffolding",
    "the bridge job, muddy tablets, timber prices, the site managers' breakfast, modular housing, the retrofit pilot, crane hire",
  ),
  trade(
    "Pantry",
    "delivers groceries for independent shops",
    `basket page, recipe finder, picker handset, substitution prompt, slot chooser, allergen filter, stock counter,
     courier map, shelf label maker, coupon wallet, freezer log, aisle browser, returns form, tip screen`,
    "Storefront:STF, Picking:PCK, Delivery:DLV, Catalogue:CAT, Stock:STK, Offers:OFR, Mobile:MOB, Platform:PLT",
    "Grocers, Deli, Market, Butchers, Wholefoods",
    "the holiday rush, cargo bikes, bruised fruit, the refill trial, paper bags, the grocers' meet-up, same-day slots",
  ),
];

/** The teams that every company has, whose work is in its service desk and not in its product tracker. */
export const OFFICE_TEAMS = [
  { name: "IT", key: "IT", title: "IT Specialist" },
  { name: "Operations", key: "OPS", title: "Operations Analyst" },
  { name: "Finance", key: "FIN", title: "Accountant" },
  { name: "Support", key: "SUP", title: "Support Specialist" },
  { name: "Sales", key: "SAL", title: "Account Manager" },
  { name: "People", key: "PPL", title: "People Partner" },
  { name: "Legal", key: "LGL", title: "Counsel" },
] as const;
